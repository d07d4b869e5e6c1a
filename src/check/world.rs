//! Worlds: the subjects of `pairs`, `contacts` and `hits`, and what is done to them.

pub(crate) mod play;

use super::local::lacks;
use super::typed::Pair;
pub use crate::oracle::script::{Body, Damage, Event, Filter, Hit, Id, Op, Step};
use crate::setup::Capability;
use crate::shape::Rectangle;
use crate::shape::typed::AnyShape;

/// A set of bodies that is changed and stepped. Each script gets a new, empty one.
///
/// ```
/// use std::collections::{BTreeMap, BTreeSet};
///
/// use hitproof::world::{Body, Event, Id, World};
/// use hitproof::{Contract, Corners};
///
/// #[derive(Default)]
/// struct Sensors {
///     bodies: BTreeMap<Id, Corners<f64>>,
///     touching: BTreeSet<(Id, Id)>,
/// }
///
/// impl World for Sensors {
///     type Rect = Corners<f64>;
///     type Output = Event;
///
///     fn add(&mut self, body: Body<Self::Rect>) {
///         self.bodies.insert(body.id, body.rect);
///     }
///
///     fn move_to(&mut self, id: Id, rect: Self::Rect) {
///         self.bodies.insert(id, rect);
///     }
///
///     fn remove(&mut self, id: Id) {
///         self.bodies.remove(&id);
///     }
///
///     fn step(&mut self, _dt: f64) -> Vec<Event> {
///         let mut now = BTreeSet::new();
///         for (&i, a) in &self.bodies {
///             let met = self.bodies.range(..i).filter(|(_, b)| a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1);
///             now.extend(met.map(|(&j, _)| (j, i)));
///         }
///         let before = std::mem::replace(&mut self.touching, now);
///         let exits = before.difference(&self.touching).map(|&(a, b)| Event::Exit(a, b));
///         exits.chain(self.touching.difference(&before).map(|&(a, b)| Event::Enter(a, b))).collect()
///     }
/// }
///
/// hitproof::contacts(Sensors::default).contract(Contract::open()).assert();
/// ```
pub trait World {
    /// How it takes rectangles.
    type Rect: Rectangle;
    /// What it reports: `(Id, Id)` for `pairs`, [`Event`] for `contacts`, [`Hit`] for `hits`.
    type Output;

    /// The optional inputs that it takes. To claim one without its method is an error when the check is run.
    const CAN: &'static [Capability] = &[];

    /// Adds an enabled body.
    fn add(&mut self, body: Body<Self::Rect>);

    /// Puts a body in a new place. Its size changes only with [`Capability::Resize`].
    fn move_to(&mut self, id: Id, rect: Self::Rect);

    /// Removes a body.
    fn remove(&mut self, id: Id);

    /// Changes a body's layers and mask. Called only with [`Capability::Layers`].
    fn set_filter(&mut self, _id: Id, _filter: Filter) {
        lacks("layers", "World::set_filter")
    }

    /// Disables or enables a body. Called only with [`Capability::Enable`].
    fn set_enabled(&mut self, _id: Id, _enabled: bool) {
        lacks("disabling", "World::set_enabled")
    }

    /// Adds an enabled body that is no rectangle. Called only with [`Capability::Circles`] and its like.
    fn add_shape(&mut self, _body: Body<AnyShape<Self::Rect>>) {
        lacks("shapes", "World::add_shape")
    }

    /// Puts such a body in a new place. Its kind stays the same, and a turned box may turn.
    fn move_shape(&mut self, _id: Id, _shape: AnyShape<Self::Rect>) {
        lacks("shapes", "World::move_shape")
    }

    /// The `stay` events of the last step. Called after each step, and only with [`Capability::Stay`].
    fn stays(&mut self) -> Vec<(Id, Id)> {
        lacks("stays", "World::stays")
    }

    /// The bodies that overlap a rectangle. Called after a step, and only with [`Capability::Queries`].
    fn query(&mut self, _rect: Self::Rect) -> Vec<Id> {
        lacks("queries", "World::query")
    }

    /// The nearest body on a ray, and the share of `by` at which it is met. Called after a step, and only with
    /// [`Capability::Rays`].
    fn ray(&mut self, _from: Pair<Self::Rect>, _by: Pair<Self::Rect>) -> Option<(Id, f64)> {
        lacks("rays", "World::ray")
    }

    /// Detects. What the world reported inside an operation since the last step belongs in the result too.
    fn step(&mut self, dt: f64) -> Vec<Self::Output>;

    /// Applies a step's operations in order, then detects. A step with other shapes goes to the methods above.
    fn play(&mut self, step: &Step<Self::Rect>) -> Vec<Self::Output> {
        step.ops.iter().for_each(|&op| play::apply(self, op));
        self.step(step.dt)
    }
}
