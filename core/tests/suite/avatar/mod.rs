mod container;
mod model;
mod package;
mod rights;
