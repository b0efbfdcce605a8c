use maud::{DOCTYPE, Markup, html};

use super::assets::ALL_STYLES;

pub fn render(title: &str, module: &str) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" data-page=(module) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Matchbook" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href={ "/assets/" (ALL_STYLES) };
                script type="module" src={ "/assets/js/pages/" (module) ".js" } {}
            }
            body {
                a.skip href="#main" { "Skip to the content" }
                header.site {
                    a.brand href="/" { img src="/assets/icon.svg" alt=""; "Matchbook" }
                    nav #site-nav aria-label="Site" {}
                }
                main #main {
                    h1 { (title) }
                    p.muted { "Loading…" }
                    noscript { p { "These pages need JavaScript. The API is at /docs." } }
                }
                div #toasts aria-live="polite" {}
            }
        }
    }
}
