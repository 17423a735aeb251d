//! The tests of the library. They are one program, so that the solvers they share are compiled once.

mod boards;
mod checkpoints;
mod common;
mod conformance;
mod disk_faults;
mod examples;
mod kept;
mod layout;
mod misere;
mod octal;
mod own_rules;
mod partizan;
mod pots;
mod retrograde;
mod solvers;
mod streams;
mod subtraction;
mod surveys;
mod table_operations;
