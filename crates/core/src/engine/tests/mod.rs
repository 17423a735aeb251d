mod array;
mod memo;
mod schedule;
mod transposition;
mod walk;
