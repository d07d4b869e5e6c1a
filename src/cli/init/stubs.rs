//! Functions for the user to fill in, for the suites that have no example. Each fails until then.

use crate::contract::SuiteName;
use crate::shape::Kind;

pub(super) struct Stub {
    pub function: String,
    /// Its line in the table of suites.
    pub entry: String,
}

/// A parameter's name, which is its field in a case, and its kind of shape if it is one.
type Parameter = (&'static str, Option<Kind>);

fn parameters(suite: &SuiteName) -> Vec<Parameter> {
    let [a, b] = suite.kinds.map(Some);
    match suite.query {
        "point" => vec![(if suite.is_plain() { "rect" } else { "shape" }, a), ("point", None)],
        "overlap" | "push" | "distance" | "manifold" => vec![("a", a), ("b", b)],
        "bounce" => vec![("a", a), ("v", None), ("b", b)],
        "bounds" => vec![("shape", a)],
        "sweep" => vec![("a", a), ("da", None), ("b", b)],
        "ray" => vec![("from", None), ("by", None), ("shape", a)],
        "walls" => vec![("a", a), ("da", None), ("walls", None)],
        _ => vec![("test_case", None)],
    }
}

/// What the function gets and returns, as comment lines. `miss` is the language's word for no hit.
fn remarks(suite: &SuiteName, comment: &str, miss: &str) -> String {
    let spelling = |kind| match kind {
        Kind::Rect => "a rectangle in your form",
        Kind::Circle => "[x, y, radius]",
        Kind::Segment => "[x0, y0, x1, y1]",
        Kind::Capsule => "[x0, y0, x1, y1, radius]",
        Kind::Obb => "[x, y, half width, half height, angle in radians]",
        Kind::Polygon => "a list of vertices [x, y]",
        Kind::Point => "[x, y]",
        Kind::Chain => "a list of vertices [x, y], which is not closed",
        Kind::Compound => "a list of parts, each an object whose one key is its kind, `rect` or `circle`",
        Kind::Tiles => "a map: `tile` is a tile's side, and `rows` are strings in which # is solid",
    };
    let answer = match suite.query {
        "point" | "overlap" => "true or false".into(),
        "sweep" | "ray" => format!("{miss}, or `t` from 0 to 1 and perhaps `normal`, in an object"),
        "push" => format!("{miss}, or the shortest [dx, dy] that takes a out of b"),
        "distance" => {
            "the distance, or an object with `distance` and the nearest points `on_a` and `on_b`".into()
        }
        "manifold" => format!("{miss}, or `normal`, `depth` and a list of `points`, in an object"),
        "bounce" => "the velocity of a afterwards, [vx, vy]".into(),
        "bounds" => "the rectangle around it, in your form".into(),
        "walls" => "the [dx, dy] that a really moves".into(),
        "tiles" => "a list with an object for each of the case's `moves`, whose `at` is [x, y]".into(),
        _ => "a list with the answer for each of the case's `steps`".into(),
    };
    let shapes = parameters(suite).into_iter().filter_map(|(name, kind)| Some((name, spelling(kind?))));
    let shapes: String = shapes.map(|(name, spelled)| format!("{comment} {name} is {spelled}.\n")).collect();
    format!("{shapes}{comment} Returns {answer}.\n")
}

/// The parameters, each written by `spell` from its name and its type: of numbers, vertices, a map or parts.
fn signature(suite: &SuiteName, types: [&str; 4], spell: fn(&str, &str) -> String) -> String {
    let one = |(name, kind): Parameter| {
        // `from` is a keyword in Python.
        let name = if name == "from" { "start" } else { name };
        match kind {
            Some(Kind::Compound) => spell(name, types[3]),
            Some(Kind::Polygon | Kind::Chain) => spell(name, types[1]),
            Some(Kind::Tiles) => spell(name, types[2]),
            _ => spell(name, types[0]),
        }
    };
    parameters(suite).into_iter().map(one).collect::<Vec<_>>().join(", ")
}

fn names(suite: &SuiteName) -> String {
    signature(suite, [""; 4], |name, _| name.into())
}

fn typed(suite: &SuiteName, types: [&str; 4]) -> String {
    signature(suite, types, |name, of| format!("{name}: {of}"))
}

fn snake_case(suite: &SuiteName) -> String {
    suite.name.replace(['.', '-'], "_")
}

fn pascal_case(suite: &SuiteName) -> String {
    suite.name.split(['.', '-']).map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn to_do(suite: &SuiteName) -> String {
    format!("\"call your code for {} here\"", suite.name)
}

pub(super) fn python(suite: &SuiteName) -> Stub {
    let (name, remarks, to_do) = (snake_case(suite), remarks(suite, "#", "None"), to_do(suite));
    let list = typed(suite, ["list[float]", "list[list[float]]", "dict[str, Any]", "list[dict[str, Any]]"]);
    Stub {
        function: format!(
            "{remarks}def {name}({list}) -> Any:\n    raise NotImplementedError({to_do})\n\n\n"
        ),
        entry: format!("\"{}\": {name},", suite.name),
    }
}

pub(super) fn javascript(suite: &SuiteName) -> Stub {
    script(suite, &names(suite), "")
}

pub(super) fn typescript(suite: &SuiteName) -> Stub {
    script(
        suite,
        &typed(
            suite,
            ["number[]", "number[][]", "{ tile: number; rows: string[] }", "Record<string, unknown>[]"],
        ),
        ": unknown",
    )
}

fn script(suite: &SuiteName, list: &str, result: &str) -> Stub {
    let name = suite.query.to_owned() + &pascal_case(suite)[suite.query.len()..];
    let (remarks, to_do) = (remarks(suite, "//", "null"), to_do(suite));
    Stub {
        function: format!("{remarks}function {name}({list}){result} {{\n  throw new Error({to_do});\n}}\n\n"),
        entry: format!("\"{}\": {name},", suite.name),
    }
}

pub(super) fn lua(suite: &SuiteName) -> Stub {
    let (name, list, remarks, to_do) = (&suite.name, names(suite), remarks(suite, "--", "nil"), to_do(suite));
    let function = format!("{remarks}suites[\"{name}\"] = function({list})\n  error({to_do})\nend\n\n");
    Stub { function, entry: String::new() }
}

pub(super) fn godot3(suite: &SuiteName) -> Stub {
    Stub { entry: format!("\"{}\",", suite.name), ..godot4(suite) }
}

pub(super) fn godot4(suite: &SuiteName) -> Stub {
    let (name, list, remarks, to_do) =
        (snake_case(suite), names(suite), remarks(suite, "#", "false"), to_do(suite));
    Stub {
        function: format!("{remarks}func {name}({list}):\n\treturn {{\"error\": {to_do}}}\n\n\n"),
        entry: format!("\"{}\": {name},", suite.name),
    }
}

pub(super) fn csharp(suite: &SuiteName) -> Stub {
    let (name, remarks, to_do) = (pascal_case(suite), remarks(suite, "    //", "null"), to_do(suite));
    let list =
        signature(suite, ["float[]", "float[][]", "Level", "System.Text.Json.JsonElement"], |name, of| {
            format!("{of} {name}")
        });
    Stub {
        function: format!(
            "{remarks}    static object? {name}({list}) =>\n        throw new NotImplementedException({to_do});\n\n"
        ),
        entry: format!("[\"{}\"] = {name},", suite.name),
    }
}

pub(super) fn c(suite: &SuiteName) -> Stub {
    let (name, remarks, to_do) = (snake_case(suite), remarks(suite, "//", "null"), to_do(suite));
    Stub {
        function: format!(
            "{remarks}static cJSON *answer_to_{name}(const cJSON *test_case) {{\n    \
             cJSON *answer = cJSON_CreateObject();\n    \
             cJSON_AddStringToObject(answer, \"error\", {to_do});\n    return answer;\n}}\n\n"
        ),
        entry: format!("{{\"{}\", answer_to_{name}}},", suite.name),
    }
}

pub(super) fn rust(suite: &SuiteName) -> Stub {
    let (name, remarks, to_do) = (snake_case(suite), remarks(suite, "//", "null"), to_do(suite));
    Stub {
        function: format!(
            "{remarks}fn {name}(_test_case: &Value) -> Value {{\n    json!({{\"error\": {to_do}}})\n}}\n\n"
        ),
        entry: format!("(\"{}\", {name}),", suite.name),
    }
}
