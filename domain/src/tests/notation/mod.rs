//! The notation knows no game, so it is tested here with all of them.

mod reading;
mod round_trip;

use matchbook_core::{Opening, Viewer};
use matchbook_notation::{Context, Fault, record, write};
use matchbook_testkit::sender_as;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use super::run::Run;

fn players(run: &Run) -> Vec<String> {
    let names = ["Ash Ketchum", "Gary Oak", "Misty", "Brock", "Erika", "Koga"];
    names.iter().take(run.live[0].seats().into()).map(|&name| name.to_owned()).collect()
}

fn opening(options: Value) -> Opening {
    Opening { seats: 2, best_of: 1, options, higher_seed: None, binding: None }
}

fn type_in(run: &mut Run, by: Viewer, text: &str) -> Result<(), Fault> {
    let state = run.live.iter().find(|state| state.viewer() == by).unwrap();
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let sender = &mut sender_as(by, false, &*run.catalogue, rng);
    let decided = record(&**state, text, &players(run), sender)?;
    run.append(decided);
    Ok(())
}

fn written(run: &Run, viewer: Viewer) -> String {
    write(run.log(), viewer, Context { catalogue: &*run.catalogue, players: &players(run) })
        .unwrap()
}
