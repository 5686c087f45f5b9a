//! `gomaze analyze`.

mod problem;
pub(super) mod review;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value, json};

use super::console::bold;
use super::json::{joined, number, without_nulls};
use super::origin::OriginArgs;
use super::{Console, Status, args};
use crate::agent::tree::EdgeScore;
use crate::agent::{AreaMeasure, Candidate, Depth, Strategy, Sum, Thinking, Turn};
use crate::app::engines;
use crate::app::files::{self, Output};
use crate::board::{Color, Region};
use crate::game::{AnyGame, Game, Ownership};
use crate::record::Record;
use crate::render::Diagram;
use crate::render::picture::figure::{Figure, Panel};
use crate::render::picture::tree::Tree;
use crate::render::{Scene, thinking};
use crate::session::Player;
use crate::util::round_to;
use problem::Proofs;

#[derive(clap::Args)]
#[command(after_help = args::PLAYERS_HELP)]
pub(super) struct Args {
    /// A game record; - reads stdin [default: a new game]
    #[arg(id = "record", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Play these moves first, as in "E5 C3", or f5d6c3 in Othello
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// The engine [default: neural for Go, with proofs on a problem; else alphabeta]
    #[arg(long, value_name = "PLAYER", value_parser = args::player)]
    engine: Option<Player>,
    /// The time for each position, as 5s; it caps the engine's own limits [default: 1s, less in a review, and 5s for a proof]
    #[arg(long, value_name = "TIME", value_parser = args::duration)]
    time: Option<Duration>,
    /// How many moves to list
    #[arg(long, value_name = "N", default_value = "10", value_parser = clap::value_parser!(u16).range(1..))]
    top: u16,
    /// Draw the line of row K on a board, with its moves numbered
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u16).range(1..))]
    line: Option<u16>,
    /// Go through the whole game: the score by move, and the worst mistakes with their reasons
    #[arg(long, conflicts_with = "line")]
    review: bool,
    /// Name only this side's mistakes [default: both]
    #[arg(long, value_name = "COLOUR", requires = "review", ignore_case = true, value_parser = args::choice::<Color>(Color::NAMES))]
    side: Option<Color>,
    /// Go: search only between two corners, as in A19:G13, or all [default: a problem's own part]
    #[arg(long, value_name = "FROM:TO", conflicts_with = "review")]
    region: Option<String>,
    /// Draw the line or the review as .svg or .png, or write the review as .sgf or .html
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go: write the listed mistakes as problems, in a .sgf that play --load sets
    #[arg(long, value_name = "FILE", requires = "review")]
    problems: Option<PathBuf>,
    /// Draw the top of the tree that the engine searched, as .svg or .png
    #[arg(long, value_name = "FILE", conflicts_with = "review")]
    tree: Option<PathBuf>,
    /// Repeat a run [default: a new seed, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one line of JSON, with every move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    origin: OriginArgs,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Status> {
    let extensions = if args.review {
        &["svg", "png", "sgf", "html"][..]
    } else {
        &["svg", "png"]
    };
    let output = args
        .out
        .as_deref()
        .map(|path| args::output(path, extensions))
        .transpose()?;
    if args.out.is_some() && args.out == args.tree {
        bail!("--out and --tree need a file each");
    }
    if args.out.is_some() && args.out == args.problems {
        bail!("--out and --problems need a file each");
    }
    let origin = args.origin.open(args.file.as_deref(), console)?;
    let mut record = if args.review && args.origin.at.is_none() {
        origin.whole_record()
    } else {
        origin.record()
    }?;
    let names = record
        .game()
        .split_moves(args.moves.as_deref().unwrap_or_default());
    for (number, name) in (1..).zip(names) {
        record
            .play_named(name)
            .with_context(|| format!("move {number} of --moves"))?;
    }
    let seed = args::seed_or_draw(args.seed);
    if args.review {
        review::run(&record, args, seed, output, console)
    } else {
        analyze(&record, args, seed, output, console)
    }
}

fn analyze(
    record: &Record,
    args: &Args,
    seed: u64,
    output: Option<Output>,
    console: &Console,
) -> Result<Status> {
    let game = record.game();
    let history = record.history();
    if let Some(result) = record.result() {
        let earlier = if args.file.is_some() {
            " Choose an earlier move with --at, or use --review."
        } else {
            ""
        };
        bail!("the game is over. {}{earlier}", result.sentence());
    }
    let tree = args
        .tree
        .as_deref()
        .map(|path| args::output(path, &["svg", "png"]))
        .transpose()?;
    let player = args
        .engine
        .clone()
        .unwrap_or_else(|| game.kind().default_engines().analyst());
    let region = region(record, args, &player)?;
    let mut agent = player.engine(&history.start, seed, engines::environment())?;
    let mut decision = agent.choose(
        game,
        &Turn {
            history: Some(&history),
            time: args.time,
            explains: true,
            keeps_tree: tree.is_some(),
            region,
            ..Turn::default()
        },
    )?;
    let proofs = Proofs::new(record, args, region, &mut decision.thinking);
    let best = proofs.as_ref().and_then(Proofs::best).unwrap_or_else(|| {
        let choice = decision.choice;
        choice.map_or("resign".to_owned(), |mv| game.move_name(mv))
    });
    let thinking = &decision.thinking;

    // The picture comes first, so that a reader who closes the pipe still gets it.
    let row_number = args.line.unwrap_or(1);
    let line = (args.line.is_some() || output.is_some())
        .then(|| line_panel(game, thinking, row_number))
        .transpose()?;
    if let Some(output) = output {
        let mut panels = Vec::from_iter(influence_panel(game, thinking));
        panels.push(line_panel(game, thinking, row_number)?);
        let figure = Figure {
            title: game.title(),
            panels,
            ..Figure::default()
        };
        console.export(
            "analyze",
            &output,
            figure.draw().encode(&output.extension())?,
        )?;
    }
    if let Some(output) = &tree {
        let title = format!(
            "{}, {} to play: {}",
            game.title(),
            game.to_play().title(),
            player.short_name()
        );
        console.export(
            "analyze",
            output,
            tree_figure(game, thinking, title)?
                .draw()
                .encode(&output.extension())?,
        )?;
    }
    if args.json {
        let proofs = proofs.as_ref().map_or(Value::Null, Proofs::describe);
        console.json(&joined(describe(game, &best, seed, thinking), proofs))?;
        return Ok(Status::Done);
    }
    let title = bold(game.title());
    let side = game.to_play().title();
    let engine = player.short_name();
    console.line(format!(
        "{title}. {side} to play. Engine: {engine}. Seed {seed}.\n"
    ))?;
    if let Some(proofs) = &proofs {
        proofs.print(args.top.into(), console)?;
    }
    if !proofs.as_ref().is_some_and(Proofs::has_status) {
        if let Some(region) = region {
            let corners = region.name(game.board_size());
            console.line(format!(
                "The search keeps to {corners}; --region all lifts that.\n"
            ))?;
        }
        console.position(Scene::of_record(record, record.entries().len()), thinking)?;
        let reason = thinking
            .summary
            .reason
            .as_ref()
            .map(|reason| format!(" ({reason})"));
        console.line(format!(
            "\nBest: {}{}\n",
            bold(&best),
            reason.unwrap_or_default()
        ))?;
        console.thinking(thinking, args.top.into())?;
    }
    if let Some(panel) = &line {
        console.line(bold(&panel.heading))?;
        console.board(&panel.scene)?;
        console.prose(&panel.caption)?;
    }
    console.lines(
        args.out
            .iter()
            .chain(&args.tree)
            .map(|path| format!("Wrote {}.", files::label(path))),
    )?;
    Ok(Status::Done)
}

fn region(record: &Record, args: &Args, engine: &Player) -> Result<Option<Region>> {
    let supports_regions = engine.keeps_to_a_region() && record.game().ends_by_agreement();
    match args.region.as_deref() {
        None => Ok(record.implied_region().filter(|_| supports_regions)),
        Some(text) if text.eq_ignore_ascii_case("all") => Ok(None),
        Some(_) if !supports_regions => bail!("--region is for Go, with neural or mcts"),
        Some(text) => args::region(text, record.game().board_size()).map(Some),
    }
}

/// A board with the expected line of one row of the deepest table. Rows are counted from 1.
fn line_panel(game: &AnyGame, thinking: &Thinking, number: u16) -> Result<Panel<'static>> {
    let rows = thinking
        .depths
        .first()
        .map_or(&[][..], |depth| &depth.moves);
    let row = rows
        .get(usize::from(number) - 1)
        .with_context(|| format!("there is no row {number}; the table has {}", rows.len()))?;
    let heading = format!("Row {number}: {} ({})", row.line[0], thinking::score(row));
    Ok(Panel {
        heading,
        caption: thinking::line(row),
        scene: Diagram::of_line(game, &row.line).scene(),
    })
}

/// The position as the lookahead agent sees it, if it measured area by influence.
fn influence_panel(game: &AnyGame, thinking: &Thinking) -> Option<Panel<'static>> {
    let ownership = thinking.ownership.as_ref()?;
    (thinking.summary.area == Some(AreaMeasure::Influence)).then(|| Panel {
        heading: "Influence before the move".to_owned(),
        caption: "A larger square is a larger share of the point.".to_owned(),
        scene: Scene::of_game(game).with_shares(ownership),
    })
}

fn tree_figure<'a>(game: &AnyGame, thinking: &'a Thinking, title: String) -> Result<Tree<'a>> {
    let tree = thinking
        .tree
        .as_ref()
        .and_then(|root| Some((root, root.edges.first()?)));
    let (root, first) =
        tree.context("the engine searched no tree here; lookahead, alphabeta, mcts and neural do")?;
    let mover = game.to_play();
    let depth = thinking.depths.first().map_or(0, |depth| depth.depth);
    let scores = format!(
        "Depth {depth}. Scores are {0}'s: {0} takes the highest, and {1} the lowest.",
        mover.title(),
        mover.opponent().title()
    );
    let captions = match first.worth {
        EdgeScore::Minimax { window: None, .. } => vec![scores],
        EdgeScore::Minimax { .. } => vec![
            scores,
            "[α, β] is the window that a move had to fall in to matter. Outside it, the score is only a bound.".to_owned(),
            "A window one point wide asks only whether a move beats the best so far.".to_owned(),
        ],
        EdgeScore::Playouts { .. } => vec!["Each move shows its player's win rate in the playouts that went through it.".to_owned()],
        _ if thinking.summary.area == Some(AreaMeasure::Influence) => vec![
            format!("Strategy: {}. Now is the score after a move, and ahead the score at the end of its line.", thinking.summary.strategy.map_or("", Strategy::name)),
            scores,
        ],
        _ => vec![
            format!("Strategy: {}. Now is a move's own score, and ahead is the best score found below it.", thinking.summary.strategy.map_or("", Strategy::name)),
            "Each reply is one prediction, with the strategy that was drawn for it.".to_owned(),
        ],
    };
    Ok(Tree {
        title,
        captions,
        mover,
        root,
    })
}

fn describe_sum(
    Sum {
        score,
        terms,
        bonus,
    }: Sum,
) -> Value {
    let [gained, taken] = [0, 1].map(|index| terms.map(|terms| terms[index]).unzip());
    let always = json!({"score": number(score), "a": gained.0, "gained": gained.1.map(number), "b": taken.0, "taken": taken.1.map(number)});
    with_extras(always, json!({"bonus": bonus.map(number)}))
}

fn describe(game: &AnyGame, best: &str, seed: u64, thinking: &Thinking) -> Value {
    let named = |values: &mut dyn Iterator<Item = i32>| -> Map<String, Value> {
        thinking
            .criteria
            .iter()
            .zip(values)
            .map(|(&(name, _), value)| (name.to_owned(), json!(value)))
            .collect()
    };
    let row = |row: &Candidate| {
        let always = json!({
            "move": row.line[0],
            "score": number(row.score),
            "outcome": row.outcome.map(|outcome| outcome.name()),
            "margin": row.margin.map(number),
            "positions": row.positions,
            "seconds": row.seconds,
            "finished_at": row.finished_at,
            "criteria": named(&mut row.changes.iter().copied()),
            "line": row.line,
            "extended": row.extended,
        });
        let strategies: Vec<_> = row
            .strategies
            .iter()
            .map(|strategy| strategy.name())
            .collect();
        with_extras(
            always,
            json!({
                "visits": row.win_rate.map(|_| row.positions),
                "win_rate": row.win_rate,
                "bound": row.is_bound.then_some(true),
                "strategies": (!strategies.is_empty()).then_some(strategies),
                "reason": row.reason,
                "now": row.sums.map(|sums| describe_sum(sums[0])),
                "ahead": row.sums.map(|sums| describe_sum(sums[1])),
            }),
        )
    };
    let depth = |depth: &Depth| {
        let moves: Vec<Value> = depth.moves.iter().map(row).collect();
        json!({"depth": depth.depth, "positions": depth.positions, "seconds": depth.seconds, "finished_at": depth.finished_at, "moves": moves})
    };
    let criteria = named(&mut thinking.criteria.iter().map(|&(_, value)| value));
    let always = json!({
        "to_play": game.to_play().name(),
        "best": best,
        "seed": seed,
        "position": {"score": thinking.position_score(), "criteria": criteria},
        "depths": thinking.depths.iter().map(depth).collect::<Vec<_>>(),
    });
    let strategy = thinking.summary.strategy;
    let rejected = thinking
        .rejected
        .iter()
        .map(|(name, sum)| json!({"move": name, "now": describe_sum(*sum)}));
    with_extras(
        always,
        json!({
            "ownership": thinking.ownership.as_ref().map(ownership_rows),
            "strategy": strategy.map(|strategy| strategy.name()),
            "reason": thinking.summary.reason,
            "sampled": strategy.map(|_| thinking.summary.sampled),
            "rejected": strategy.map(|_| rejected.collect::<Vec<_>>()),
            "positions_if_pruned": thinking.positions_if_pruned,
        }),
    )
}

fn ownership_rows(Ownership(grid): &Ownership) -> Vec<Vec<Value>> {
    let rounded = |&share: &f32| number(round_to(share.into(), 2));
    (0..grid.size().height)
        .map(|y| grid.row(y).iter().map(rounded).collect())
        .collect()
}

/// Adds the keys that only some engines have a value for.
fn with_extras(object: Value, extras: Value) -> Value {
    joined(object, without_nulls(extras))
}
