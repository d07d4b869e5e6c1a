//! Finds what would make a finding pass: the least allowance, a bound on the domain, or another form.

use super::infer::infer;
use super::plan::Plan;
use super::report::Remedy;
use super::subject::{Asker, Halt, Reply, Subject};
use super::tally::Witness;
use super::tribunal::{Source, Tribunal};
use crate::contract::{KEYS, Rule};
use crate::geometry::{Form, Format, Num};
use crate::suite::shared::extent::Extent;
use crate::suite::{Case, Setup, Suite};

/// How many cases a subject must get right to count as reading another form.
const FORM_CASES: u64 = 300;

/// How many chunks of fresh cases confirm a remedy.
const CONFIRMING_CHUNKS: u64 = 5;

fn placed<S: Suite>(rules: &[Rule]) -> String {
    let is_domain = KEYS.iter().any(|key| key.name == rules[0].key() && key.tables == ["domain"]);
    let lines: Vec<String> = rules.iter().map(Rule::to_string).collect();
    format!("[{}] {}", if is_domain { "domain" } else { S::NAME }, lines.join(", "))
}

/// The least allowance, and bounds, under which the failing cases pass or are not sent, and a fresh run finds no more.
pub(super) fn remedies<S: Suite>(
    tribunal: &Tribunal<'_, S>,
    subject: &mut dyn Subject<S>,
    shrunk: &Witness<S>,
    others: &[Witness<S>],
) -> Vec<Remedy> {
    let setup = &tribunal.setup;
    let mut holds = |rules: &[Rule]| {
        let terms = rules.iter().fold(setup.terms.clone(), |terms, rule| terms.with(rule));
        let bounded = Tribunal::<S>::new(&Setup::new(setup.format, &setup.can, terms), tribunal.choices);
        let eased = rules[1..].iter().fold(bounded.with(&rules[0]), |tribunal, rule| tribunal.with(rule));
        let plan = Plan::<S>::new(&eased.setup, 0);
        (0..CONFIRMING_CHUNKS).all(|chunk| {
            let cases: Vec<S::Case> =
                (chunk * S::CHUNK..(chunk + 1) * S::CHUNK).filter_map(|index| plan.case(index)).collect();
            let replies = Asker::new(subject, 1).ask_until_costly(&cases).unwrap_or_default();
            // Other faults may stay, but the remedy must not make one.
            let is_clean = |(case, reply): (&S::Case, &Reply<S>)| {
                let charges = eased.rule(case, reply).charges;
                charges.iter().all(|charge| charge.name != shrunk.charge.name)
                    && (charges.is_empty() || !tribunal.rule(case, reply).charges.is_empty())
            };
            !cases.is_empty() && replies.len() == cases.len() && cases.iter().zip(&replies).all(is_clean)
        })
    };
    let candidates = if shrunk.reply.is_ok() { allowances(tribunal, shrunk, others) } else { Vec::new() };
    let allowance = candidates.into_iter().map(|rule| [rule]).find(|rule| holds(rule));
    let mut remedies = Vec::from_iter(allowance.map(|rule| Remedy::Allowance(placed::<S>(&rule))));
    let extents: Vec<Extent> =
        others.iter().chain([shrunk]).map(|witness| Extent::of(&witness.case)).collect();
    // The least of the failing cases need not be the least that fails.
    let [loose, tight] = [1.0, 0.5].map(|share| Extent::excluding(setup, &extents, share));
    let bounds = loose.into_iter().zip(tight).take(2).filter_map(|(loose, tight)| {
        let differs = loose != tight;
        [loose].into_iter().chain(differs.then_some(tight)).find(|rules| holds(rules))
    });
    remedies.extend(bounds.map(|rules| Remedy::Bound(placed::<S>(&rules))));
    remedies
}

/// The least allowance under which the shrunk case passes, and all the others that were kept; then a few larger ones,
/// since fresh cases may need more.
fn allowances<S: Suite>(tribunal: &Tribunal<'_, S>, shrunk: &Witness<S>, others: &[Witness<S>]) -> Vec<Rule> {
    let passes = |tribunal: &Tribunal<'_, S>, witness: &Witness<S>| {
        let charges = tribunal.rule(&witness.case, &witness.reply).charges;
        charges.iter().all(|charge| {
            charge.name != witness.charge.name && charge.fault.place != witness.charge.fault.place
        })
    };
    // An allowance may ask more of a case: latency a longer end, a margin thicker boxes. Those that fall short are
    // no longer sent, but some must be left, or the allowance would only hide the fault.
    let least = |ladder: Vec<Rule>| {
        let too_small = ladder.partition_point(|rule| !passes(&tribunal.with(rule), shrunk));
        let first = too_small
            + ladder[too_small..].iter().position(|rule| {
                let eased = tribunal.with(rule);
                let applies = |witness: &&Witness<S>| S::admits(&eased.setup, &witness.case);
                others.iter().filter(applies).all(|witness| passes(&eased, witness))
                    && 4 * others.iter().filter(applies).count() >= others.len()
            })?;
        Some(
            [0, 1, 4, 9].into_iter().filter_map(|more| ladder.get(first + more).cloned()).collect::<Vec<_>>(),
        )
    };
    let setup = &tribunal.setup;
    let mut own = S::allowances(setup);
    if let Some((index, rival)) = &shrunk.charge.breaks {
        let choice = &tribunal.choices[*index];
        own.insert(
            0,
            (choice.source == Source::Declared)
                .then_some(rival)
                .into_iter()
                .chain(&choice.convention.loose)
                .cloned()
                .collect(),
        );
    }
    let ulps =
        (4..=10).map(|power| f64::from(1 << power)).filter(|&ulps| ulps > setup.terms.ulps).map(Rule::Ulps);
    own.into_iter().chain([ulps.collect(), margins(setup)]).filter_map(least).take(2).flatten().collect()
}

/// Round margins, below half a lattice step: beyond that, a margin is no skin.
fn margins(setup: &Setup) -> Vec<Rule> {
    let round = (-16..=8).flat_map(|power| {
        ["1", "1.5", "2", "2.5", "3", "4", "5", "6", "8"].map(|digits| format!("{digits}e{power}"))
    });
    round
        .filter_map(|text| text.parse().ok())
        .filter(|&margin| setup.terms.margin < margin && margin < setup.lattice.step / 2.0)
        .map(Rule::Margin)
        .collect()
}

/// Sends centres with whole sizes, where the case has half sizes.
struct FullSizes<'a, S: Suite>(&'a mut dyn Subject<S>);

impl<S: Suite> Subject<S> for FullSizes<'_, S> {
    fn ask(&mut self, cases: &[S::Case], replies: &mut Vec<Reply<S>>) -> Result<(), Halt> {
        let mut doubled = cases.to_vec();
        for (_, rect) in doubled.iter_mut().flat_map(|case| case.parts().rects) {
            for half in &mut rect.fields[2..] {
                *half = match *half {
                    Num::Int(half) => Num::Int(half.saturating_mul(2)),
                    Num::Float(half) => Num::Float(half * 2.0),
                };
            }
        }
        self.0.ask(&doubled, replies)
    }
}

/// Another meaning of the four numbers under which the subject is right.
pub(super) fn other_form<S: Suite>(setup: &Setup, subject: &mut dyn Subject<S>) -> Option<Remedy> {
    let is_right = |form: Form, subject: &mut dyn Subject<S>| {
        let mut terms = setup.terms.clone();
        terms.full = false;
        let setup = Setup::new(Format { form, ..setup.format }, &setup.can, terms);
        let mut asker = Asker::new(subject, 1);
        let inference = infer(&setup, &mut asker, false);
        let tribunal = Tribunal::<S>::new(&setup, &inference.choices);
        let plan = Plan::<S>::new(&tribunal.setup, 0);
        let passes = |case: &S::Case, reply: &Reply<S>| tribunal.rule(case, reply).charges.is_empty();
        inference.asked.iter().all(|(case, reply)| passes(case, reply))
            && (0..FORM_CASES)
                .filter_map(|index| plan.case(index))
                .all(|case| asker.ask_one(&case).is_ok_and(|reply| passes(&case, &reply)))
    };
    let mut others =
        [Form::Corners, Form::Xywh, Form::Center].into_iter().filter(|&form| form != setup.format.form);
    match others.find(|&form| is_right(form, subject)) {
        Some(form) => Some(Remedy::Form(format!("form = \"{form}\""))),
        None => is_right(Form::Center, &mut FullSizes(subject)).then(|| {
            Remedy::Form("centres and whole sizes, which is form = \"center\" with the sizes doubled".into())
        }),
    }
}
