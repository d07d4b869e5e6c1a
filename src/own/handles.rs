//! Worlds that name their bodies themselves.

use std::collections::HashMap;
use std::hash::Hash;

use crate::check::local::lacks;
use crate::check::typed::Pair;
use crate::check::world::{Body, Filter, Id, World};
use crate::setup::Capability;
use crate::shape::Rectangle;
use crate::shape::typed::AnyShape;

/// A [`World`] whose `add` returns a handle, such as an entity or an index, which it is given back in place of an id.
///
/// ```
/// use hitproof::own::{HandleWorld, Ids};
/// use hitproof::world::{Body, Id};
/// use hitproof::{Contract, Corners};
///
/// #[derive(Default)]
/// struct Slots(Vec<Option<Corners<f64>>>);
///
/// impl HandleWorld for Slots {
///     type Rect = Corners<f64>;
///     type Handle = usize;
///     type Output = (Id, Id);
///
///     fn add(&mut self, body: Body<Self::Rect>) -> usize {
///         self.0.push(Some(body.rect));
///         self.0.len() - 1
///     }
///
///     fn move_to(&mut self, slot: usize, rect: Self::Rect) {
///         self.0[slot] = Some(rect);
///     }
///
///     fn remove(&mut self, slot: usize) {
///         self.0[slot] = None;
///     }
///
///     fn step(&mut self, _dt: f64, ids: &Ids<usize>) -> Vec<(Id, Id)> {
///         let meet = |&(i, j): &(usize, usize)| {
///             self.0[i].zip(self.0[j]).is_some_and(|(a, b)| a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1)
///         };
///         let all = (0..self.0.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
///         all.filter(meet).map(|(i, j)| (ids.of(i), ids.of(j))).collect()
///     }
/// }
///
/// hitproof::pairs(|| Slots::default().with_ids()).contract(Contract::open()).cases(200).assert();
/// ```
pub trait HandleWorld: Sized {
    /// How it takes rectangles.
    type Rect: Rectangle;
    /// What it calls a body. It may use the handle of a removed body again.
    type Handle: Clone + Eq + Hash;
    /// What it reports, as in [`World::Output`].
    type Output;

    /// The optional inputs that it takes.
    const CAN: &'static [Capability] = &[];

    /// Adds an enabled body.
    fn add(&mut self, body: Body<Self::Rect>) -> Self::Handle;

    /// Puts a body in a new place. Its size changes only with [`Capability::Resize`].
    fn move_to(&mut self, handle: Self::Handle, rect: Self::Rect);

    /// Removes a body.
    fn remove(&mut self, handle: Self::Handle);

    /// Changes a body's layers and mask. Called only with [`Capability::Layers`].
    fn set_filter(&mut self, _handle: Self::Handle, _filter: Filter) {
        lacks("layers", "HandleWorld::set_filter")
    }

    /// Disables or enables a body. Called only with [`Capability::Enable`].
    fn set_enabled(&mut self, _handle: Self::Handle, _enabled: bool) {
        lacks("disabling", "HandleWorld::set_enabled")
    }

    /// As [`World::add_shape`].
    fn add_shape(&mut self, _body: Body<AnyShape<Self::Rect>>) -> Self::Handle {
        lacks("shapes", "HandleWorld::add_shape")
    }

    /// As [`World::move_shape`].
    fn move_shape(&mut self, _handle: Self::Handle, _shape: AnyShape<Self::Rect>) {
        lacks("shapes", "HandleWorld::move_shape")
    }

    /// As [`World::stays`].
    fn stays(&mut self) -> Vec<(Self::Handle, Self::Handle)> {
        lacks("stays", "HandleWorld::stays")
    }

    /// As [`World::query`].
    fn query(&mut self, _rect: Self::Rect) -> Vec<Self::Handle> {
        lacks("queries", "HandleWorld::query")
    }

    /// As [`World::ray`].
    fn ray(&mut self, _from: Pair<Self::Rect>, _by: Pair<Self::Rect>) -> Option<(Self::Handle, f64)> {
        lacks("rays", "HandleWorld::ray")
    }

    /// Detects. `ids` gives the id of each handle that is to be reported.
    fn step(&mut self, dt: f64, ids: &Ids<Self::Handle>) -> Vec<Self::Output>;

    /// Hands over what was reported inside an operation, such as the exits of a removal. It is called before each
    /// `add`, which may take a removed body's handle. A world that never uses a handle again can leave it all to `step`.
    fn take_reported(&mut self, _ids: &Ids<Self::Handle>) -> Vec<Self::Output> {
        Vec::new()
    }

    /// This world as a [`World`].
    fn with_ids(self) -> WithIds<Self> {
        WithIds { world: self, handles: HashMap::new(), ids: Ids(HashMap::new()), reported: Vec::new() }
    }
}

/// The id of each handle. A removed body's stays until the handle is used again.
#[derive(Debug)]
pub struct Ids<H>(HashMap<H, Id>);

impl<H: Eq + Hash> Ids<H> {
    /// The id to report for this handle.
    ///
    /// # Panics
    ///
    /// If `add` never returned it. A check shows that as a finding.
    #[track_caller]
    pub fn of(&self, handle: H) -> Id {
        *self.0.get(&handle).expect("the world reported a handle that its `add` never returned")
    }
}

/// A [`HandleWorld`] with the maps between its handles and ids.
pub struct WithIds<W: HandleWorld> {
    world: W,
    handles: HashMap<Id, W::Handle>,
    ids: Ids<W::Handle>,
    reported: Vec<W::Output>,
}

impl<W: HandleWorld> WithIds<W> {
    fn handle(&self, id: Id) -> W::Handle {
        self.handles.get(&id).expect("a script names only bodies that it has added").clone()
    }

    fn keep_reported(&mut self) {
        self.reported.extend(self.world.take_reported(&self.ids));
    }

    fn insert(&mut self, id: Id, add: impl FnOnce(&mut W) -> W::Handle) {
        self.keep_reported();
        let handle = add(&mut self.world);
        self.ids.0.insert(handle.clone(), id);
        self.handles.insert(id, handle);
    }
}

impl<W: HandleWorld> World for WithIds<W> {
    type Rect = W::Rect;
    type Output = W::Output;

    const CAN: &'static [Capability] = W::CAN;

    fn add(&mut self, body: Body<W::Rect>) {
        self.insert(body.id, |world| world.add(body));
    }

    fn move_to(&mut self, id: Id, rect: W::Rect) {
        self.world.move_to(self.handle(id), rect);
    }

    fn remove(&mut self, id: Id) {
        self.world.remove(self.handle(id));
    }

    fn set_filter(&mut self, id: Id, filter: Filter) {
        self.world.set_filter(self.handle(id), filter);
    }

    fn set_enabled(&mut self, id: Id, enabled: bool) {
        self.world.set_enabled(self.handle(id), enabled);
    }

    fn add_shape(&mut self, body: Body<AnyShape<W::Rect>>) {
        self.insert(body.id, |world| world.add_shape(body));
    }

    fn move_shape(&mut self, id: Id, shape: AnyShape<W::Rect>) {
        self.world.move_shape(self.handle(id), shape);
    }

    fn stays(&mut self) -> Vec<(Id, Id)> {
        self.world.stays().into_iter().map(|(a, b)| (self.ids.of(a), self.ids.of(b))).collect()
    }

    fn query(&mut self, rect: W::Rect) -> Vec<Id> {
        self.world.query(rect).into_iter().map(|handle| self.ids.of(handle)).collect()
    }

    fn ray(&mut self, from: Pair<W::Rect>, by: Pair<W::Rect>) -> Option<(Id, f64)> {
        self.world.ray(from, by).map(|(handle, t)| (self.ids.of(handle), t))
    }

    fn step(&mut self, dt: f64) -> Vec<W::Output> {
        self.keep_reported();
        self.reported.extend(self.world.step(dt, &self.ids));
        self.keep_reported();
        std::mem::take(&mut self.reported)
    }
}

impl<W: HandleWorld> std::fmt::Debug for WithIds<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WithIds").finish_non_exhaustive()
    }
}
