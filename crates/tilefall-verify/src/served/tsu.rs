//! Puyo Puyo Tsu, with any tables of bonuses and either rule for garbage in row 13.

use serde_json::{Value, json};
use tilefall_core::tsu::{
    Bonus, GARBAGE, HEIGHT, Layout, Pair, Placement, Puyo, Rotation, Rules, Table, WIDTH,
};
use tilefall_core::{Cell, Colour, EMPTY, Game, Grid};
use tilefall_judge::directed::Palette;
use tilefall_lockstep::generate::Choices;
use tilefall_lockstep::harness::LargeCases;
use tilefall_protocol::DirectedJob;
use tilefall_reference::tsu::Field;

use super::{
    Client, LONG_GAME, MANY_GAMES, MANY_REFUSALS, Played, load_of, maybe_twice, refusals, rows,
    set_flag,
};

const LOST: &str = "drop refused in a lost game";
const LONGEST_CHAIN: &str = "chain of 19";
const HIGH_SCORE: &str = "score past 16 bits";
const VANISHED: &str = "puyo above row 13";
const HIDDEN_GARBAGE: &str = "garbage popped in row 13";
const SHORT_BOARD: &str = "empty rows left out";

/// Two fields on which a group pops under garbage in row 13.
const HIDDEN_GARBAGE_FIELDS: [&str; 2] =
    ["OOOOOOOOORRRO/OOOOOOOOOOO//// RG 1 up", "////OOOOOOOOOOO/OOOOOOOOORRRO RG 4 up"];

pub(super) const ROTATIONS: [(&str, Rotation); 4] = [
    ("up", Rotation::Up),
    ("right", Rotation::Right),
    ("down", Rotation::Down),
    ("left", Rotation::Left),
];
const TABLES: [(&str, Bonus); 3] = [
    ("chain_power", Bonus::ChainPower),
    ("colour_bonus", Bonus::Colour),
    ("group_bonus", Bonus::Group),
];

pub(super) const JOB: LargeCases = LargeCases {
    name: "serve-tsu",
    game: Some(Game::Tsu),
    cases: 9,
    coverage_points: &[
        MANY_GAMES,
        LONG_GAME,
        MANY_REFUSALS,
        LOST,
        LONGEST_CHAIN,
        HIGH_SCORE,
        VANISHED,
        HIDDEN_GARBAGE,
        SHORT_BOARD,
    ],
    check: |number, choices, session| {
        Client::run(JOB.name, session, |client| match number % 9 {
            0 => (0..260).try_for_each(|_| short(client, choices)),
            1 => long(client, choices, 1200),
            2 | 3 => long(client, choices, 300),
            4 => directed(client, choices, |_| Variant::default()),
            5 => directed(client, choices, Variant::rising),
            _ => directed(client, choices, Variant::any),
        })
    },
};

type Drop = (Pair, Placement);

/// The keys that ask for some rules.
#[derive(Default)]
struct Variant {
    hidden_garbage_pops: bool,
    tables: [Option<Vec<u16>>; 3],
}

impl Variant {
    fn any(choices: &mut Choices<'_>) -> Self {
        let hidden_garbage_pops = choices.one_in(2);
        let tables = std::array::from_fn(|_| {
            let length = choices.pick(&[1, 2, 5, 8, 19, 24, 24]);
            // The sum of the bonuses is clamped to 999, so small entries show the most.
            let bound = choices.pick(&[1, 40, 40, 330, 330, 65_536]);
            let is_given = choices.one_in(2);
            is_given.then(|| (0..length).map(|_| choices.below(bound) as u16).collect())
        });
        Self { hidden_garbage_pops, tables }
    }

    /// Makes full tables of small entries that all differ, so that every one of them shows.
    fn rising(choices: &mut Choices<'_>) -> Self {
        let tables = [1, 2, 3].map(|step| Some((1..=24).map(|index| index * step).collect()));
        Self { hidden_garbage_pops: choices.one_in(2), tables }
    }

    /// Adds the keys to a `load`, and returns the rules that they mean.
    fn ask(&self, choices: &mut Choices<'_>, load: &mut Value) -> Rules {
        set_flag(choices, load, "hidden_garbage_pops", self.hidden_garbage_pops);
        let mut rules = Rules::default().with_hidden_garbage_pops(self.hidden_garbage_pops);
        for ((key, bonus), entries) in TABLES.into_iter().zip(&self.tables) {
            if let Some(entries) = entries {
                load[key] = json!(entries);
                rules = rules.with_table(bonus, Table::new(entries).expect("it has 1 to 24"));
            }
        }
        rules
    }
}

/// Plays a few drops on a field of any height, which may be lost already.
pub(super) fn short(client: &mut Client<'_>, choices: &mut Choices<'_>) -> Played {
    let heights: [usize; WIDTH] = std::array::from_fn(|_| choices.pick(&[0, 2, 5, 10, 11, 12, 13]));
    let mut field = field_of(&Grid::from_fn(WIDTH, HEIGHT, |cell| {
        if cell.row < heights[cell.column] { choices.within(1..=6) as Colour } else { EMPTY }
    }));
    field.resolve();
    maybe_twice(choices, Variant::any, |choices, variant| {
        let drops = choices.within(1..=6);
        play(client, choices, &field, variant, drops, |choices, _| any_drop(choices, 5))
    })
}

/// Plays on from an empty field, each time with the best of some drops, so as not to lose.
fn long(client: &mut Client<'_>, choices: &mut Choices<'_>, drops: usize) -> Played {
    let variant = Variant::any(choices);
    let empty = Field::new(&Layout::default());
    play(client, choices, &empty, &variant, drops, |choices, field| {
        let tried = (0..6).map(|_| any_drop(choices, 3));
        let best = tried.min_by_key(|&(pair, placement)| {
            let mut next = field.clone();
            next.drop_pair(pair, placement);
            next.resolve();
            (next.is_lost(), next.grid().tile_count(), next.heights()[2])
        });
        best.expect("some were tried")
    })
}

/// Sets off each of the kept fields, and drops once more.
fn directed(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    any_variant: fn(&mut Choices<'_>) -> Variant,
) -> Played {
    let lines =
        DirectedJob::FIELDS.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    for line in lines.chain(HIDDEN_GARBAGE_FIELDS.repeat(3)) {
        let [columns, letters, column, rotation] = Vec::from_iter(line.split(' '))[..] else {
            unreachable!("a field's line has four words")
        };
        let palette = Palette::shuffled(choices, 5);
        let field = field_of(&palette.paint(columns, (WIDTH, HEIGHT)));
        let puyo = |letter| Puyo::ALL[palette.colour(letter) as usize - 1];
        let halves = Vec::from_iter(letters.chars().map(puyo));
        let rotation = if rotation == "up" { Rotation::Up } else { Rotation::Right };
        let placement = column.parse().ok().and_then(|column| Placement::new(column, rotation));
        let pair = Pair { axis: halves[0], child: halves[1] };
        let mut trigger = Some((pair, placement.expect("the kept drop fits")));
        let variant = any_variant(choices);
        play(client, choices, &field, &variant, 2, |choices, _| {
            trigger.take().unwrap_or_else(|| any_drop(choices, 5))
        })?;
    }
    Ok(())
}

fn field_of(grid: &Grid) -> Field {
    Field::new(&Layout::of(grid).expect("the grid has Tsu's size and colours"))
}

fn any_drop(choices: &mut Choices<'_>, colours: usize) -> Drop {
    let axis = choices.pick(&Puyo::ALL[..colours]);
    let child = choices.pick(&Puyo::ALL[..colours]);
    loop {
        if let Some(placement) = Placement::new(choices.below(WIDTH), choices.pick(&ROTATIONS).1) {
            return (Pair { axis, child }, placement);
        }
    }
}

fn request((pair, placement): Drop) -> Value {
    let rotation = ROTATIONS.iter().find(|(_, rotation)| *rotation == placement.rotation());
    json!({
        "op": "drop",
        "axis": pair.axis as Colour,
        "child": pair.child as Colour,
        "column": placement.column(),
        "rotation": rotation.map(|(name, _)| name),
    })
}

fn play(
    client: &mut Client<'_>,
    choices: &mut Choices<'_>,
    start: &Field,
    variant: &Variant,
    drops: usize,
    mut next_drop: impl FnMut(&mut Choices<'_>, &Field) -> Drop,
) -> Played {
    let mut field = start.clone();
    let lowest = field.heights().into_iter().fold(1, usize::max);
    let height = choices.pick(&[lowest, HEIGHT]);
    client.session.cover_if(height < HEIGHT, SHORT_BOARD);
    let grid = Grid::from_fn(WIDTH, height, |cell| field.grid()[cell]);
    let mut load = load_of(choices, "tsu", &grid, client);
    let rules = variant.ask(choices, &mut load);
    client.load(&load, &position(&field))?;

    let mut moves = 0;
    for _ in 0..drops {
        let (pair, placement) = next_drop(choices, &field);
        let request = request((pair, placement));
        match choices.below(6) {
            0 => refusals::bad_request(client, choices, &["drop"])?,
            1 => bad_drop(client, choices, request.clone())?,
            _ => {}
        }
        if field.is_lost() {
            client.session.cover(LOST);
            client.refused(request, "lost")?;
            continue;
        }
        let before = field.grid().tile_count();
        field.drop_pair(pair, placement);
        client.session.cover_if(field.grid().tile_count() < before + 2, VANISHED);
        let mut otherwise = field.clone();
        let chain = field.resolve_under(&rules);
        if (0..WIDTH).any(|column| otherwise.grid()[Cell::new(column, HEIGHT - 1)] == GARBAGE) {
            otherwise.resolve();
            client.session.cover_if(otherwise != field, HIDDEN_GARBAGE);
        }
        let mut expected = position(&field);
        expected["chains"] = json!(chain.links);
        expected["score"] = json!(chain.score);
        client.play(&request, &expected)?;
        client.session.cover_if(chain.links == 19, LONGEST_CHAIN);
        client.session.cover_if(chain.score > 65_535, HIGH_SCORE);
        moves += 1;
    }
    client.end_game(moves);
    Ok(())
}

/// Spoils a good drop, and sends it.
fn bad_drop(client: &mut Client<'_>, choices: &mut Choices<'_>, mut request: Value) -> Played {
    if choices.one_in(2) {
        request[choices.pick(&["axis", "child"])] = json!(choices.pick(&[0, 6, 7, 257, 65_537]));
        return client.refused(request, "colours 1 to 5");
    }
    let misses = [(0, "left"), (5, "right"), (6, "left"), (6, "up"), (6, "down"), (258, "up")];
    let (column, rotation): (u64, _) = choices.pick(&misses);
    request["column"] = json!(column);
    request["rotation"] = json!(rotation);
    client.refused(request, "misses the field")
}

fn position(field: &Field) -> Value {
    let mut keys = json!({ "lost": field.is_lost() });
    keys["board"] = rows(field.grid());
    keys
}
