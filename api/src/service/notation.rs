//! What helps a scorekeeper to enter plays: the notation, and a look past the prompt.

use std::sync::Arc;

use matchbook_domain::notation::{self, Completions, Context};
use matchbook_domain::{AnyCatalogue, Choice, Match, Prompt, Seat};

use super::{Reading, Service, blocking};
use crate::problem::Result;

impl Service {
    pub async fn write_notation(&self, reading: &Reading) -> Result<String> {
        let (_, catalogue) = self.at_horizon(reading).await?;
        self.study(reading, move |log, reader| {
            let context = Context { catalogue: &*catalogue, players: &reader.names };
            notation::write(log, reader.viewer, context)
        })
        .await
    }

    /// `seat` is the one seat that the typist may act for.
    pub async fn complete_line(
        &self,
        reading: &Reading,
        seat: Option<Seat>,
        line: String,
    ) -> Result<Completions> {
        let ((state, catalogue), players) = (self.at_horizon(reading).await?, reading.names());
        blocking(move || {
            let context = Context { catalogue: &*catalogue, players: &players };
            Ok(notation::complete(&*state, &line, context, seat))
        })
        .await
    }

    pub async fn any_plays(&self, reading: &Reading, card: Option<&str>) -> Result<Vec<Choice>> {
        let (state, catalogue) = self.at_horizon(reading).await?;
        Ok(card
            .map_or_else(|| state.any_plays(), |it| notation::plays_of(&*state, it, &*catalogue)))
    }

    /// The match's `prompt`, with the questions that are expected after it.
    pub async fn look_ahead(&self, state: Arc<dyn Match>, prompt: Prompt) -> Result<Prompt> {
        if !prompt.continues {
            return Ok(prompt);
        }
        let catalogue = self.catalogue_of(&*state).await?;
        blocking(move || Ok(notation::forecast(&*state, &*catalogue))).await
    }

    async fn at_horizon(
        &self,
        reading: &Reading,
    ) -> Result<(Arc<dyn Match>, Arc<dyn AnyCatalogue>)> {
        let state = self.state_at(reading, reading.horizon).await?;
        let catalogue = self.catalogue_of(&*state).await?;
        Ok((state, catalogue))
    }
}
