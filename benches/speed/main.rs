//! Each group measures one piece of work beside its baseline. The figures are in `docs/speed.md`.

mod baseline;
mod default_runs;
mod oracle;
mod pipe;
mod shapes;
mod suites;
mod trace;
mod turns;

fn main() {
    divan::main();
}
