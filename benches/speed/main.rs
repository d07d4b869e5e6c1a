//! Each group measures one piece of work beside its baseline. The figures are in `docs/speed.md`.

mod baseline;
mod oracle;
mod pipe;
mod suites;
mod trace;

fn main() {
    divan::main();
}
