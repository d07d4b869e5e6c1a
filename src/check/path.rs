//! How the running test would write the path of a function, for the regression test that a finding prints.

/// The name that the compiler has for a function, and for a closure one that cannot be written.
pub(super) fn name_of<F>(_: &F) -> &'static str {
    std::any::type_name::<F>()
}

/// The path to write beside the test that is running, unless the function has none there.
pub(super) fn written(function: &str) -> Option<String> {
    let program = std::env::current_exe().ok().and_then(|path| Some(path.file_stem()?.to_str()?.to_owned()));
    let own_crate = program.as_deref().and_then(|name| name.split('-').next()).unwrap_or_default();
    beside(function, own_crate, std::thread::current().name().unwrap_or_default())
}

/// `test` is the path of a test in `own_crate`, which is what its thread is named.
fn beside(function: &str, own_crate: &str, test: &str) -> Option<String> {
    let path = match function.strip_prefix('<').and_then(|rest| rest.split_once(" as ")) {
        Some((own_type, method)) => format!("{own_type}::{}", method.rsplit_once(">::")?.1),
        None => function.to_owned(),
    };
    if path.is_empty() || !path.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ':')) {
        return None;
    }
    let Some(within) = path.strip_prefix(own_crate).and_then(|rest| rest.strip_prefix("::")) else {
        return Some(path);
    };
    if within.strip_prefix(test).is_some_and(|rest| rest.starts_with("::")) {
        return None;
    }
    let module = test.rfind("::").map_or("", |end| &test[..end + 2]);
    Some(within.strip_prefix(module).map_or_else(|| format!("crate::{within}"), str::to_owned))
}

#[test]
fn a_path_is_one_that_compiles_beside_the_test() {
    for (function, test, path) in [
        ("game::tests::overlaps", "tests::check", Some("overlaps")),
        ("game::overlaps", "check", Some("overlaps")),
        ("game::geometry::overlaps", "tests::check", Some("crate::geometry::overlaps")),
        ("engine::geometry::overlaps", "check", Some("engine::geometry::overlaps")),
        ("<game::tests::Grid as core::default::Default>::default", "tests::check", Some("Grid::default")),
        ("game::tests::check::{{closure}}", "tests::check", None),
        ("game::tests::check::nested", "tests::check", None),
    ] {
        assert_eq!(beside(function, "game", test).as_deref(), path, "{function}");
    }
}
