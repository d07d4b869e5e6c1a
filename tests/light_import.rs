//! Another crate can take hitproof without its default features, and gets little else with it.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Beside hitproof itself, and with what their build scripts need. A new dependency goes behind a feature.
const MOST_CRATES: usize = 10;

const MAIN: &str = r#"
use hitproof::Xywh;

fn overlaps(a: Xywh<i32>, b: Xywh<i32>) -> bool {
    a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h
}

fn main() {
    hitproof::overlap(overlaps).cases(2000).assert();
    let forgets_y = |a: Xywh<i32>, b: Xywh<i32>| a.x < b.x + b.w && b.x < a.x + a.w;
    print!("{}", hitproof::overlap(forgets_y).cases(2000).run().unwrap());

    let log = "\u{feff}{\"bodies\":[{\"id\":\"Zoé\",\"rect\":[0,0,2,2]},{\"id\":\"上\",\"rect\":[1,1,2,2]}],\"events\":[]}\r\n";
    let judge = |bytes: Vec<u8>| hitproof::trace::check(&bytes[..], &hitproof::Contract::new()).unwrap();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(judge(log.encode_utf16().flat_map(order).collect()), judge(log.into()), "UTF-16");
    }
}
"#;

/// Standard output and standard error. It needs no network: building this test fetched every crate.
fn cargo(folder: &Path, arguments: &[&str]) -> [String; 2] {
    let output = Command::new(env!("CARGO"))
        .args(arguments)
        .args(["--offline", "--color", "never"])
        .current_dir(folder)
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("light-import"))
        .output()
        .unwrap();
    let [out, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "cargo {arguments:?} failed:\n{out}{log}");
    [out, log]
}

#[test]
fn a_separate_crate_checks_its_own_function_with_few_dependencies() {
    let hitproof = Path::new(env!("CARGO_MANIFEST_DIR"));
    // Beside the build, the same toolchain and cargo settings apply.
    let temporary = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = temporary.path();
    let manifest = format!(
        "[package]\nname = \"game\"\nedition = \"2021\"\n\n[workspace]\n\n[profile.dev]\ndebug = false\n\n\
         [dependencies]\nhitproof = {{ path = {}, default-features = false }}\n",
        serde_json::json!(hitproof)
    );
    fs::create_dir(folder.join("src")).unwrap();
    fs::write(folder.join("src/main.rs"), MAIN).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::copy(hitproof.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();

    let [report, log] = cargo(folder, &["run"]);
    assert!(report.contains("overlap: FAIL"), "{report}");
    assert!(!log.lines().any(|line| line.starts_with("warning")), "{log}");

    let [tree, _] = cargo(folder, &["tree", "--prefix", "none", "--edges", "normal,build", "--no-dedupe"]);
    let crates: BTreeSet<&str> =
        tree.lines().skip_while(|line| !line.starts_with("hitproof ")).skip(1).collect();
    println!("{} crates: {crates:#?}", crates.len());
    assert!((1..=MOST_CRATES).contains(&crates.len()));
}
