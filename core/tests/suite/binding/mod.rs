mod check;
mod local;
mod project;
mod properties;
mod scan;
mod verify;
