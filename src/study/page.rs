//! A solved maze as the JSON that `views/race.js` draws.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::export::PictureOptions;
use super::{Run, Solved, summary};
use crate::board::{Point, Size};
use crate::render::Scene;
use crate::render::page::{Payload, PayloadBuilder};
use crate::search::Algorithm;
use crate::search::timeline::{Timeline, TimelineEntry};

/// A page holds several images of its maze, each with a pixel for every point.
const MAX_SIZE: Size = Size {
    width: 2048,
    height: 2048,
};

pub(crate) fn check_size(size: Size) -> Result<()> {
    ensure!(
        size.area() <= MAX_SIZE.area(),
        "a page holds a maze of up to {MAX_SIZE} points, and this is {size}; `gomaze solve --out FILE.png` draws any"
    );
    Ok(())
}

pub(crate) fn race(solved: &Solved, show: &PictureOptions) -> Result<Payload> {
    check_size(solved.maze.size())?;
    let mut packer = PayloadBuilder::default();
    let lanes = solved
        .comparison
        .runs
        .iter()
        .map(|run| lane(solved, run, show, &mut packer));
    let lanes: Vec<Value> = lanes.collect::<Result<_>>()?;
    let reading = solved
        .read_as
        .iter()
        .map(|reading| format!("Read as: {reading}."));
    let race = json!({
        "title": solved.title(),
        "setting": solved.setting(),
        "description": solved.maze.description,
        "board": packer.board(&Scene::of_maze(&solved.maze)),
        "lanes": lanes,
        "step": show.step,
        "verdict": summary::sentence(&solved.comparison),
        "notes": summary::notes(solved, !show.no_times).into_iter().chain(admissible_heuristics(solved)).chain(reading).collect::<Vec<_>>(),
        "leftOut": summary::left_out(&solved.comparison).collect::<Vec<_>>(),
    });
    Ok(packer.close(&json!({"race": race})))
}

/// Says of each heuristic that was named that it is admissible, if it is so on any maze with these
/// moves. The notes of the summary speak of the others.
fn admissible_heuristics(
    Solved {
        maze, comparison, ..
    }: &Solved,
) -> Vec<String> {
    let mut notes = Vec::new();
    for Run { variant, .. } in &comparison.runs {
        if variant.method.names_a_heuristic()
            && variant.is_admissible(maze)
            && let Some(name) = variant.weighted_heuristic(maze)
        {
            let note = format!(
                "The heuristic {name} is admissible: it never overestimates with these moves."
            );
            notes.extend((!notes.contains(&note)).then_some(note));
        }
    }
    notes
}

/// The lines that the page shows in a browser with JavaScript turned off.
pub(super) fn plain_summary(solved: &Solved) -> Vec<String> {
    let line = |run: &Run| {
        format!(
            "{}: {}",
            run.variant.heading(&solved.maze),
            solved.caption(run, false)
        )
    };
    solved
        .comparison
        .runs
        .iter()
        .map(line)
        .chain([summary::sentence(&solved.comparison)])
        .collect()
}

/// One search of the race.
fn lane(
    solved: &Solved,
    run: &Run,
    show: &PictureOptions,
    packer: &mut PayloadBuilder,
) -> Result<Value> {
    let maze = &solved.maze;
    let variant = &run.variant;
    let Timeline {
        entries,
        steps,
        rounds,
        queues,
    } = Timeline::of(variant, maze)?;
    let index = |point: Point| maze.size().index(point) as u32;
    let mut column = |cell: &dyn Fn(&TimelineEntry) -> u32| packer.pack(entries.iter().map(cell));
    let mut timeline = json!({
        "steps": steps,
        "rounds": rounds,
        "point": column(&|entry| index(entry.point)),
        "parent": column(&|entry| index(entry.parent.unwrap_or(entry.point))),
        "arrives": column(&|entry| entry.arrives),
        "leaves": column(&|entry| entry.leaves),
    });
    let h: Vec<f64> = entries
        .iter()
        .map(|entry| entry.h.unwrap_or_else(|| variant.h(maze, entry.point)))
        .collect();
    timeline["g"] = packer.pack(entries.iter().map(|entry| entry.exact_g));
    timeline["h"] = packer.pack(h.iter().copied());
    timeline["f"] = packer.pack(
        entries
            .iter()
            .zip(&h)
            .map(|(entry, &h)| variant.f(entry.exact_g, h)),
    );
    timeline["isExpanded"] = packer.pack(entries.iter().map(|entry| u8::from(entry.is_expanded)));
    timeline["isBackward"] = packer.pack(entries.iter().map(|entry| u8::from(entry.is_backward)));
    timeline["queues"] = packer.pack(queues.iter().flatten().copied());
    timeline["queueEnds"] = packer.pack(queues.iter().scan(0, |end, queue| {
        *end += queue.len() as u32;
        Some(*end)
    }));
    Ok(json!({
        "heading": variant.heading(maze),
        "caption": solved.caption(run, !show.no_times),
        "rules": variant.rules(maze),
        "iterations": run.solution.steps_to_show(),
        "path": packer.pack(run.solution.path.iter().map(|&point| index(point))),
        "visits": if maze.task().has_keys() { Vec::new() } else { maze.visits(&run.solution.path).into_iter().map(index).collect() },
        "jumps": super::jumps(variant),
        "hasTwoEnds": matches!(variant.algorithm(), Algorithm::Bidirectional | Algorithm::Hierarchy),
        "timeline": timeline,
    }))
}
