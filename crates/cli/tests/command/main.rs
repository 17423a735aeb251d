//! Tests of the built command. They are one program, so that they are linked once.

mod cases;
mod checkpoints;
mod classic;
mod common;
mod distance;
mod docs;
mod graphs;
mod grid;
mod heaps;
mod input;
mod kept;
mod limits;
mod misere;
mod own_games;
mod plots;
mod pots;
mod release;
mod rules;
mod solve;
mod streams;
mod survey;
mod value;
mod winner;
