use serde_json::json;

use super::*;

fn read(value: Value) -> Contract {
    Contract::from_value(&value).unwrap()
}

/// The value of `touching` for a suite, if it is declared.
fn touching(contract: &Contract, suite: &str) -> Option<Touch> {
    let terms = contract.terms(suite).unwrap();
    terms.declares("touching").then_some(terms.touching)
}

#[test]
fn a_suite_inherits_from_its_query_and_from_no_other_suite() {
    let contract = read(json!({
        "domain": { "max": 10 },
        "overlap": { "touching": "miss", "domain": { "max": 20 }, "rect-rect": { "touching": "edge" } },
        "Overlap.Circle-Rect": { "touching": "hit", "domain": { "max": 30 } },
    }));
    for (suite, touch, max) in [
        ("overlap", Some(Touch::Edge), 20.0),
        ("overlap.circle-rect", Some(Touch::Hit), 30.0),
        ("overlap.rect-circle", Some(Touch::Miss), 20.0),
        ("push", None, 10.0),
    ] {
        for same in [contract.clone(), read(contract.to_value()), contract.only(suite)] {
            assert_eq!((touching(&same, suite), same.terms(suite).unwrap().max), (touch, max), "{suite}");
        }
    }
}

#[test]
fn built_in_contracts_declare_nothing_for_other_shapes() {
    for contract in [Contract::open(), Contract::closed()] {
        for suite in SuiteName::all().iter().filter(|suite| !suite.is_plain() || suite.name == "tiles") {
            assert_eq!(contract.terms(&suite.name).unwrap().declared, [""; 0], "{}", suite.name);
            assert_eq!(contract.only(&suite.name), Contract::new());
        }
        assert_eq!(contract.terms("pairs").unwrap().declared, ["touching"]);
    }
}

#[test]
fn what_is_found_for_rectangles_does_not_bind_other_shapes() {
    let found = [("overlap", &[Rule::Touching(Touch::Hit)][..]), ("overlap.circle-circle", &[])];
    for given in [Contract::new(), Contract::open()] {
        let written = read(given.with_conventions(&found).to_value());
        assert_eq!(found.map(|(suite, _)| touching(&written, suite)), [Some(Touch::Hit), None]);
    }
}

#[test]
fn a_key_for_a_query_overrides_one_for_its_suite() {
    let saved = Contract::new().with_for("ray.circle", Rule::Touching(Touch::Hit));
    let given = Contract::new().with_for("ray", Rule::Touching(Touch::Miss));
    assert_eq!(touching(&saved.overridden_by(&given), "ray.circle"), Some(Touch::Miss));
}

#[test]
fn what_has_no_meaning_is_refused_with_what_has() {
    for (value, ending) in [
        (json!({ "overlap": { "touching": "exit" } }), "hit, miss, either, edge"),
        (json!({ "ray": { "touching": "edge" } }), "hit, miss, either"),
        (json!({ "sweep": { "inside": "yes" } }), "hit, miss, either, exit"),
        (json!({ "walls": { "response": "other" } }), "x-then-y, y-then-x"),
        (json!({ "point": { "circle": { "edges": "min" } } }), "for rectangles, in [point]"),
        (json!({ "tiles": { "tile": 16 } }), "domain, tiles.domain"),
        (json!({ "tiles": { "domian": {} } }), "did you mean `domain`?"),
        (json!({ "overlap": { "circel-rect": {} } }), "point, compound, chain"),
        (json!({ "domain": { "bodies": [[1, 0]] } }), "not [[1,0]]"),
    ] {
        let message = Contract::from_value(&value).unwrap_err().to_string();
        assert!(message.ends_with(ending), "{message}");
    }
    for (suite, words) in [("overlaps", "did you mean"), ("overlap", "cannot stand")] {
        let message = Contract::new().with_for(suite, Rule::Snap(1.0)).terms("push").unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_rule_is_written_as_the_rust_that_makes_it() {
    macro_rules! same {
        ($($rule:expr),*) => { $(assert_eq!($rule.to_rust(), stringify!($rule));)* };
    }
    same!(
        Rule::OnRemove(Parting::Silent),
        Rule::Min(-1.0),
        Rule::MaxId(255),
        Rule::Rules(vec![DamageKind::Once])
    );
}
