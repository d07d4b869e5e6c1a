//! `tunnel`.

use crate::project::run;

#[test]
fn a_fast_shot_misses_a_thin_wall() {
    let line = "tunnel --speed 900 --hz 60 --wall 4 --size 2";
    run(line).exits(1).says("60% of shots miss").says("3 substeps").says("safe speed is 360");
    let shots = run(&format!("{line} --format json")).exits(1).json();
    let figures = ["missed_fraction", "max_safe_speed", "substeps"].map(|key| shots[key].as_f64());
    assert_eq!(figures, [0.6, 360.0, 3.0].map(Some));
}

#[test]
fn the_highest_safe_speed_is_the_limit() {
    run("tunnel --speed 360 --hz 60 --wall 4 --size 2").exits(0).says("no shot misses");
    run("tunnel --speed 360.0000001 --hz 60 --wall 4 --size 2").exits(1).says("2 substeps");
}

#[test]
fn a_bad_value_is_refused_with_its_flag() {
    for flag in ["--speed", "--hz", "--wall", "--size"] {
        for value in ["0", "-3", "fast", "NaN", "inf", "1,5"] {
            let line = "tunnel --speed 1 --hz 1 --wall 1 --size 1"
                .replace(&format!("{flag} 1"), &format!("{flag} {value}"));
            run(&line).is_refused(&[&format!("'{flag} <"), value]);
        }
    }
}

#[test]
fn extreme_values_get_an_answer_or_a_reason() {
    run("tunnel --speed 1e-300 --hz 1 --wall 1e300 --size 1e-300").exits(0);
    run("tunnel --speed 1e15 --hz 1 --wall 0.5 --size 0.5").exits(1).says("1,000,000,000,000,000 substeps");
    run("tunnel --speed 1e308 --hz 1e-308 --wall 1 --size 1").is_refused(&["--speed", "counted"]);
}
