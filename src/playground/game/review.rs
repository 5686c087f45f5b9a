//! A review of the line that is on the board of the page.

use std::cell::Cell;

use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::json;

use super::{ENVIRONMENT, Saved};
use crate::playground::Progress;
use crate::render::page::{Payload, PayloadBuilder};
use crate::review::{Report, persons_side, review};

const MAX_MISTAKES: usize = 10;

#[derive(Deserialize)]
pub(in crate::playground) struct ReviewRequest {
    saved: Saved,
}

impl ReviewRequest {
    pub fn carry_out(self, progress: Progress) -> Result<Payload> {
        let record = self.saved.record_to_review()?;
        let moves = record.entries().len();
        let done = Cell::new(0);
        ensure!(moves > 0, "there are no moves to review yet");
        let player = record.game().kind().default_engines().browser_reviewer();
        let mut agent = player.engine(&record.position(0), self.saved.seed.into(), ENVIRONMENT)?;
        let review = review(&record, &mut *agent, None, ENVIRONMENT.threads, || {
            done.set(done.get() + 1);
            progress(
                &PayloadBuilder::default()
                    .close(&json!({"done": done.get(), "moves": moves}))
                    .0,
            );
        })?;
        ensure!(
            !review.moves.is_empty(),
            "the engine could judge none of the moves"
        );

        let report = Report::new(&record, &review, player.short_name(), None, MAX_MISTAKES);
        let drill = Report::new(
            &record,
            &review,
            String::new(),
            persons_side(&record),
            usize::MAX,
        );
        let mut packer = PayloadBuilder::default();
        let answer = json!({
            "review": report.describe(&mut packer),
            "sgf": packer.pack(report.encode("sgf")?),
            "problems": packer.pack(drill.problems().into_bytes()),
            "html": packer.pack(report.encode("html")?),
        });
        Ok(packer.close(&answer))
    }
}
