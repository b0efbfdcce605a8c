//! A body in which an object repeats a key has no one meaning, so it is refused.

use super::table::ROWS;
use super::world::World;
use crate::harness::{App, Table};

#[test]
fn a_repeated_key_is_refused_by_name_in_any_object_of_any_body() {
    let app = App::start();
    let mut world = World::new(&app);
    for (access, route, body) in ROWS.iter().filter(|(.., body)| body.starts_with("{\"")) {
        let (method, path) = route.split_once(' ').unwrap();
        // Filling in `{finished}` would end the match, which no refusal here depends on.
        let (path, body) = (world.fill(&path.replace("{finished}", "{match}")), world.fill(body));
        for (start, _) in body.match_indices("{\"") {
            let (before, fields) = body.split_at(start + 1);
            let (name, value) = fields[1..].split_once("\": ").unwrap();
            let value = serde_json::Deserializer::from_str(value).into_iter().next();
            let value: serde_json::Value = value.unwrap().unwrap_or(1.into());
            let twice = format!("{before}\"{name}\": {value}, {fields}");
            let reply = world.sender(access).request(method, &path, &twice);
            let detail = reply.json["detail"].as_str().unwrap_or_default();
            let is_named = detail.contains(&format!("duplicate field `{name}`"));
            assert!(reply.status == 400 && is_named, "{route} with {twice}: {reply}");
        }
    }
}

#[test]
fn a_key_is_repeated_however_it_is_spelt_but_not_across_objects() {
    let app = App::start();
    let table = Table::open(&app, serde_json::json!({}));
    let send = |actions: &str| {
        app.admin().request("POST", &table.at("/actions"), &format!(r#"{{"actions": {actions}}}"#))
    };
    send(r#"[{"type": "report_result", "winner": 0, "\u0077inner": 1}]"#)
        .problem(400, "invalid_request");
    send(r#"[{"type": "draw_hand", "seat": 0}, {"type": "draw_hand", "seat": 1}]"#).ok();
}
