//! Work and its baseline are timed by turns, since the pace of a shared machine drifts within seconds.

use std::time::Instant;

use divan::Bencher;

/// Something to time, and how many items it gets through.
pub struct Side<F>(pub u64, pub F);

impl<F: FnMut()> Side<F> {
    fn seconds_an_item(&mut self) -> f64 {
        let start = Instant::now();
        self.1();
        start.elapsed().as_secs_f64() / self.0 as f64
    }
}

/// The first quartile, the median and the third.
fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarters| values[(values.len() - 1) * quarters / 4])
}

/// Prints both paces and their ratio. Give the benchmark one sample: the time in its own row is that of all the turns.
pub fn compare(
    bencher: Bencher<'_, '_>,
    turns: usize,
    mut work: Side<impl FnMut()>,
    mut baseline: Side<impl FnMut()>,
) {
    let mut times = Vec::new();
    bencher.bench_local(|| {
        times.extend((0..turns).map(|_| [work.seconds_an_item(), baseline.seconds_an_item()]))
    });
    let [own, other] = [0, 1].map(|side| match quartiles(times.iter().map(|turn| turn[side]))[1] {
        seconds if seconds > 0.01 => format!("{seconds:.2} s"),
        seconds => format!("{:.0} a second", seconds.recip()),
    });
    let [low, ratio, high] = quartiles(times.iter().map(|[own, other]| other / own));
    print!(
        "{own}, baseline {other}: {ratio:.2} times as fast (quartiles {low:.2} and {high:.2}); all turns "
    );
}
