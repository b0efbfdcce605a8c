use std::collections::HashMap;

use uuid::Uuid;

use crate::{EventView, Viewer};

/// Whose knowledge a match is read with, and the words that are kept outside its log.
#[derive(Clone, Debug)]
pub struct Reader {
    pub viewer: Viewer,
    /// What sentences call each seat.
    pub names: Vec<String>,
    pub notes: HashMap<Uuid, String>,
}

impl Reader {
    /// With seats called by number, and no notes.
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, names: Vec::new(), notes: HashMap::new() }
    }

    /// A reason can name a hidden card or a penalty, so it is for judges and for its author.
    pub fn add_reasons(&self, events: &mut [EventView]) {
        for event in events {
            if [Viewer::Judge, event.by.role.viewer(event.by.seat)].contains(&self.viewer) {
                event.reason = event.note().and_then(|note| self.notes.get(&note)).cloned();
            }
        }
    }
}
