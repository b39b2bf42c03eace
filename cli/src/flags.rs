//! Command-line options that come from the table of operations.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use clawmark_operations::{Argument, Arguments, Kind, Parameter, Request, Type};
use serde_json::json;

/// A group of parameters, with an option for each one that is marked `#[param(cli)]`. The others keep their defaults.
pub(crate) struct Flags<Group>(pub(crate) Group);

impl<Group> Deref for Flags<Group> {
    type Target = Group;

    fn deref(&self) -> &Group {
        &self.0
    }
}

fn offered<Group: Request<'static>>() -> impl Iterator<Item = &'static Parameter> {
    Group::DECLARATION.parameters().into_iter().filter(|parameter| parameter.cli)
}

fn long_name(parameter: &Parameter) -> String {
    parameter.long.map_or_else(|| parameter.name.replace('_', "-"), str::to_owned)
}

fn option(parameter: &'static Parameter) -> Arg {
    let help = parameter.doc.lines().next().unwrap_or_default().trim_end_matches('.').replace('`', "");
    let option = Arg::new(parameter.name)
        .long(long_name(parameter))
        .short(parameter.short)
        .requires_ifs(parameter.requires.map(|other| (clap::builder::ArgPredicate::IsPresent, other)));
    let named = |usual: &str| option.clone().value_name(parameter.value_name.unwrap_or(usual).to_owned());
    match parameter.value_type {
        Type::Boolean => option.action(ArgAction::SetTrue).help(help),
        Type::Texts => named("TEXT").action(ArgAction::Append).help(format!("{help}. May be repeated")),
        Type::Path => named("PATH").value_parser(value_parser!(PathBuf)).help(help),
        Type::Time => named("TIME").help(format!("{help}. For example, 2026-08-28T00:00:00Z")),
        Type::Duration => named("SPAN")
            .value_parser(value_parser!(humantime::Duration))
            .help(format!("{help}. For example, 12h or 30d")),
        _ => named(&parameter.name.to_uppercase()).help(help),
    }
}

/// The option's value as a package would pass it, if it was given.
fn argument(parameter: &'static Parameter, matches: &ArgMatches) -> Option<Argument<'static>> {
    let name = parameter.name;
    let as_json = |value: serde_json::Value| (Kind::Json, value.to_string().into_bytes());
    let (kind, value) = match parameter.value_type {
        Type::Boolean => as_json(matches.get_flag(name).then_some(true)?.into()),
        Type::Texts => as_json(json!(matches.get_many::<String>(name)?.collect::<Vec<_>>())),
        Type::Duration => as_json(matches.get_one::<humantime::Duration>(name)?.as_secs_f64().into()),
        Type::Path => (Kind::Path, OsString::from(matches.get_one::<PathBuf>(name)?).into_encoded_bytes()),
        _ => (Kind::Text, matches.get_one::<String>(name)?.clone().into_bytes()),
    };
    // Requests borrow their arguments, and a command line is needed for as long as the process runs.
    Some(Argument { name, kind, value: value.leak() })
}

impl<Group: Request<'static>> Args for Flags<Group> {
    fn augment_args(command: Command) -> Command {
        command.args(offered::<Group>().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Group: Request<'static>> FromArgMatches for Flags<Group> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = offered::<Group>().filter_map(|parameter| argument(parameter, matches));
        Group::read(&Arguments(given.collect())).map(Self).map_err(|error| {
            let option = offered::<Group>().find(|each| Some(each.name) == error.parameter).map(long_name);
            let message = format!("invalid value for '--{}': {error}", option.unwrap_or_default());
            clap::Error::raw(ErrorKind::ValueValidation, message)
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
