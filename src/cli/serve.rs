//! `serve`: the oracle, or an implementation from the zoo, as an adapter.

use serde_json::Value;

use super::{Status, args, files, terminal};
use crate::contract::PLAY;
use crate::error::{Error, Result};
use crate::exact::NumberKind;
use crate::game::wire;
use crate::model::Case;
use crate::protocol::hello::Hello;
use crate::protocol::server;
use crate::runner::subject::Asker;
use crate::setup::Setup;
use crate::shape::{Form, Format};
use crate::suite::AnyCase;
use crate::text::excerpt;
use crate::text::json::ToJson;
use crate::text::named::suggestion;
use crate::zoo;

pub(super) fn serve(args: &args::Serve) -> Result<Status> {
    let (input, output) = (std::io::stdin(), std::io::stdout());
    if args.list {
        let row = |specimen: &zoo::Specimen| {
            format!(
                "{:40} {:32} {}\n",
                specimen.name(),
                specimen.code().unwrap_or("(sound)"),
                specimen.about()
            )
        };
        terminal::print(&zoo::all().chain(zoo::games()).map(row).collect::<String>())?;
    } else if let Some(name) = &args.fault {
        let unknown = || {
            Error::input(format!(
                "--fault: the zoo has no `{}`; {}",
                excerpt(name, 60),
                suggestion(name, zoo::all().chain(zoo::games()).map(zoo::Specimen::name))
            ))
        };
        let mut check = zoo::named(name).ok_or_else(unknown)?.check();
        let Format { number, form } = check.format;
        if args.number.is_some_and(|wanted| wanted != number)
            || args.form.is_some_and(|wanted| wanted != form)
        {
            return Err(Error::input(format!("`{name}` is written for --number {number} --form {form}")));
        }
        let (suites, can, contract) =
            (check.suites.clone(), check.can.clone(), check.own.clone().overridden_by(&check.contract));
        let hello = Hello { name: name.clone(), format: check.format, suites, can, contract };
        let setup = Setup::new(check.format, &check.can, hello.contract.terms(&check.suites[0])?);
        let mut answer = |case: &Value| {
            if setup.terms.suite.query == PLAY {
                return wire::serve(case, &setup.terms.keys, |turn| check.subject.play(turn));
            }
            let mut asker = Asker::new(&mut *check.subject, &setup, u32::MAX, None);
            let reply = asker.ask_one(&AnyCase::read(case, &setup)?).map_err(|halt| Error::input(halt.0))?;
            reply.map(|answer| answer.to_json()).map_err(|failure| Error::input(failure.message))
        };
        server::serve(
            &hello,
            &mut |_: &str, cases: &[Value]| Ok(cases.iter().map(&mut answer).collect()),
            input,
            output,
        )?;
    } else {
        let format = Format {
            number: args.number.unwrap_or(NumberKind::F64),
            form: args.form.unwrap_or(Form::Corners),
        };
        server::serve_oracle(format, &files::contract(Some(&args.contract))?, input, output)?;
    }
    Ok(Status::Conforms)
}
