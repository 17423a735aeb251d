//! `grundy play pots`.

use grundy::{
    Game, Score,
    boards::Board,
    pots::{Pots, Row, Take},
};

use super::Args;
use crate::{
    commands::pots::end_name,
    failure::{Failure, Result},
    game,
    input::numbers,
    output::join,
    run::Run,
};

/// Pots of gold with names for its moves.
struct Named {
    pots: Pots,
    circle: bool,
}

pub fn play(args: &Args, run: &Run) -> Result {
    let mut coins = numbers::parse(&args.position.join(" "), Some(false))?.row;
    if coins.is_empty() {
        coins = Pots::random(8, std::process::id().into(), None)?.coins().into();
    } else if coins.len() > 2_000 {
        return Err(Failure::input("`play pots` takes at most 2,000 pots"));
    }
    let named = Named { pots: args.pots.apply(Pots::new(coins))?, circle: args.pots.circle };
    game::scored(&named, args.misere, args, run)
}

impl Game for Named {
    type Position = Row;
    type Move = Take;

    fn moves(&self, row: &Row) -> impl IntoIterator<Item = Take> {
        self.pots.moves(row)
    }
    fn play(&self, row: &Row, take: &Take) -> Row {
        self.pots.play(row, take)
    }
    fn payoff(&self, row: &Row) -> Score {
        self.pots.payoff(row)
    }
    fn reward(&self, row: &Row, take: &Take) -> Score {
        self.pots.reward(row, take)
    }
}

impl Board for Named {
    /// The coins have been read already.
    fn read(&self, _: &str) -> grundy::Result<Row> {
        Ok(self.pots.start())
    }

    fn draw(&self, row: &Row) -> String {
        let coins = join(self.pots.coins().iter().cycle().skip(row.index).take(row.len), " ");
        match row.len {
            0 => "no pots are left".into(),
            _ if self.circle && *row == self.pots.start() => {
                format!("a circle, counted from 0: {coins}")
            }
            _ => format!("pots: {coins}"),
        }
    }

    fn move_name(&self, row: &Row, take: &Take) -> String {
        let opens = self.circle && *row == self.pots.start();
        let place = if opens { take.index.to_string() } else { end_name(take.end).into() };
        if take.count == 1 { place } else { format!("{place} {}", take.count) }
    }

    fn banked(&self, _: &Row) -> Option<Score> {
        Some(0)
    }

    fn find_move(&self, row: &Row, name: &str) -> Option<Take> {
        // `l`, `left` and `left 1` are all the same move.
        let short = |name: &str| {
            let name = join(name.to_lowercase().split_whitespace(), " ")
                .replace("left", "l")
                .replace("right", "r");
            name.strip_suffix(" 1").unwrap_or(&name).to_owned()
        };
        self.moves(row).into_iter().find(|take| short(&self.move_name(row, take)) == short(name))
    }
}
