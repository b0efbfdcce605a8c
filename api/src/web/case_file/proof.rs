//! The verdict's place, and what a verdict does and does not mean.

use matchbook_domain::Basis;
use matchbook_domain::export::Fingerprint;
use maud::{Markup, html};

use super::{Page, source, when};
use crate::service::Case;

impl Page<'_> {
    /// What a reader sees until the script has run. It never claims more than "not checked".
    pub(super) fn verdict(&self) -> Markup {
        html! {
            section.panel #check aria-label="The check of this file" {
                div.verdict.warn #verdict role="status" data-state="unchecked" {
                    h2 { "Not checked" }
                    p {
                        "This file checks itself when it is opened in a web browser that runs its \
                        script. A preview in a mail program does not. If a current browser shows \
                        this too, the file may have been changed. You can read everything below \
                        without the check."
                    }
                }
                div.signer {
                    div {
                        p.label { "The fingerprint of the key that signed it" }
                        p { code #fingerprint { (Fingerprint::of(self.case.key).to_string()) } }
                        small {
                            "Anyone can make a key. Get the organiser's fingerprint from the \
                            organiser, or from the Access page of their Matchbook, and not from \
                            whoever sent you this file."
                        }
                    }
                    div #compare {}
                }
                p.print-only { "Paper proves nothing by itself. Keep the file that this was printed from." }
            }
        }
    }

    pub(super) fn proof(&self) -> Markup {
        let Case { header, head, key, made_at, events, .. } = self.case;
        let closed = events.iter().filter(|it| it.commitment.is_some() && it.secret.is_none());
        let closed = closed.count();
        html! {
            section #proof {
                h2 { "What is proved, and what is not" }
                div.columns {
                    article.panel {
                        h3 { "If the check passes and the fingerprint is the organiser's" }
                        ul.sentences {
                            li {
                                "The organiser's service signed events 1 to " (head.seq) ", in this \
                                order. None has been changed, added or removed since."
                            }
                            li {
                                "Each hidden card or penalty that this file's record opens is the \
                                one that was fixed when its event was recorded."
                            }
                            li {
                                "Every word, table and style on this page is as the service wrote \
                                it on " (when(*made_at)) "."
                            }
                        }
                    }
                    article.panel {
                        h3 { "It does not prove" }
                        ul.sentences {
                            li { (source::doubt(self.case.source)) }
                            @if events.iter().any(|event| event.basis != Basis::Checked) {
                                li {
                                    "That the events with a mark kept to the rules. The marks are \
                                    explained above " a href="#record" { "the transcript" } "."
                                }
                            }
                            li {
                                "Who played, or what was typed at the time. Names, typed reasons, \
                                the sentences and a player's own penalties are outside the chain \
                                of events that this file opens. They are the service's word on the \
                                day when it made this file."
                            }
                            @if closed > 0 {
                                li {
                                    "What is hidden in " (closed) " of the events. Those secrets \
                                    are closed in this copy, and a judge's copy opens them."
                                }
                            }
                            li {
                                "That nothing followed. A later correction, ruling or appeal would \
                                be in a newer file."
                            }
                            li {
                                "That the service did not rewrite the record before it signed. Only \
                                a receipt that somebody kept during the match can show that."
                            }
                            li {
                                "That the check on this page is honest. A forger could replace its \
                                script with one that always passes."
                            }
                        }
                    }
                }
                article.panel #details {
                    h3 { "The stronger check" }
                    p {
                        "When it matters, download the file yourself from the organiser's service, \
                        or check it with the Matchbook program. That runs nothing from this file, \
                        and also replays the events"
                        @if !self.case.is_withheld { " to confirm the result" }
                        ". Add "
                        code { "--receipt FILE" } " if somebody kept a receipt."
                    }
                    p { code.command { "matchbook verify THIS-FILE.html --key ORGANISERS-FINGERPRINT" } }
                    dl.facts.long {
                        div { dt { "Match" } dd { code { (header.id.to_string()) } } }
                        div { dt { "Hash of event " (head.seq) } dd { code { (head.hash.to_string()) } } }
                        div { dt { "Public key" } dd { code { (key.to_string()) } } }
                    }
                }
            }
        }
    }
}
