//! `tunnel` against shots that are really fired.

use hitproof::{ErrorKind, tunnel};

#[test]
fn the_missed_fraction_is_the_share_of_phases_that_skip_the_wall() {
    for (step, wall, size) in (1..=20).flat_map(|step| [(step, 4, 2), (step, 1, 1), (step, 3, 7)]) {
        // In half units, a shot's front starts at each odd phase, and the wall at 100.
        let missed = |step: i32, checks: i32| {
            let overlaps =
                |front: i32| (100 * checks + 1..(100 + 2 * (wall + size)) * checks).contains(&front);
            let is_seen = |phase: i32| (0..2000).any(|check| overlaps(2 * phase + 1 + 2 * step * check));
            (0..step).filter(|&phase| !is_seen(phase)).count() as f64
        };
        let shots = tunnel(f64::from(step * 60), 60.0, wall.into(), size.into()).unwrap();
        assert_eq!(shots.step, f64::from(step));
        assert_eq!(shots.missed_fraction, missed(step, 1) / f64::from(step));
        assert_eq!(
            shots.max_safe_speed,
            f64::from((1..).find(|&step| missed(step + 1, 1) > 0.0).unwrap() * 60)
        );
        assert_eq!(shots.substeps, (1..).find(|&checks| missed(step, checks) == 0.0).unwrap() as u64);
    }
}

#[test]
fn numbers_count_as_the_decimals_that_were_typed() {
    let shots = tunnel(8.0, 10.0, 0.1, 0.7).unwrap();
    assert_eq!((shots.step, shots.missed_fraction, shots.max_safe_speed, shots.substeps), (0.8, 0.0, 8.0, 1));
    let shots = tunnel(12.5, 0.5, 0.125, 2.0).unwrap();
    assert_eq!(
        (shots.step, shots.missed_fraction, shots.max_safe_speed, shots.substeps),
        (25.0, 0.915, 1.0625, 12)
    );
}

#[test]
fn extremes_stay_exact_or_saturate() {
    assert_eq!(tunnel(2e15 + 1.0, 1.0, 1.0, 1.0).unwrap().substeps, 1_000_000_000_000_001);
    let shots = tunnel(1e300, 1e-30, 1.0, 1.0).unwrap();
    assert_eq!((shots.step, shots.missed_fraction, shots.substeps), (f64::MAX, 1.0, u64::MAX));
    assert_eq!(tunnel(1.0, 1e300, 1e300, 1.0).unwrap().max_safe_speed, f64::MAX);
}

#[test]
fn each_number_must_be_finite_and_positive() {
    for (place, wrong) in
        (0..4).flat_map(|place| [0.0, -1.0, f64::NAN, f64::INFINITY].map(|wrong| (place, wrong)))
    {
        let [speed, hz, wall, size] = std::array::from_fn(|index| if index == place { wrong } else { 1.0 });
        assert_eq!(tunnel(speed, hz, wall, size).map_err(|error| error.kind()), Err(ErrorKind::Input));
    }
}
