//! Runs the requests that the README and the manual show.
//!
//! In a `console` block, a line `$ curl …` is sent, and what follows it must be the reply. White space
//! does not count, and `…` stands for any text. A file is looked for from the project's root.

use std::fs;
use std::path::Path;

use axum::body::Body;
use axum::http::Request;

use crate::support::{Reply, SERVICE};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn curl(command: &str) -> Reply {
    let mut words = shell_words::split(command).unwrap().into_iter().skip(1);
    let (mut request, mut body) = (Request::builder(), Vec::new());
    while let Some(word) = words.next() {
        match word.as_str() {
            "-d" | "--data-binary" => {
                let data = words.next().unwrap();
                body = data
                    .strip_prefix('@')
                    .map_or(data.clone().into_bytes(), |file| fs::read(Path::new(ROOT).join(file)).unwrap());
                request = request.method("POST");
            }
            "-H" => {
                let header = words.next().unwrap();
                let (name, value) = header.split_once(": ").unwrap();
                request = request.header(name, value);
            }
            "-o" => drop(words.next()),
            "-s" | "-g" => {}
            url => {
                request =
                    request.uri(url.split_once("localhost:8080").unwrap_or_else(|| panic!("unknown word {url}")).1)
            }
        }
    }
    SERVICE.send(request.body(Body::from(body)).unwrap())
}

fn matches(reply: &str, shown: &str) -> bool {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let (reply, shown) = (squeezed(reply), squeezed(shown));
    let mut pieces = shown.split('…');
    let rest = pieces.next().and_then(|opening| reply.strip_prefix(opening));
    let rest = rest.and_then(|rest| pieces.try_fold(rest, |rest, piece| Some(rest.split_once(piece)?.1)));
    rest.is_some_and(|rest| {
        rest.is_empty() || shown.ends_with('…') || reply.ends_with(shown.rsplit('…').next().unwrap())
    })
}

/// Splits a command, which may run over several lines, from the reply that is shown after it.
fn command_and_reply(example: &str) -> (&str, &str) {
    let ends = example.match_indices('\n').map(|(end, _)| end);
    let mut complete =
        ends.filter(|&end| !example[..end].ends_with('\\') && shell_words::split(&example[..end]).is_ok());
    example.split_at(complete.next().unwrap_or(example.len()))
}

#[test]
fn the_docs_show_real_replies() {
    let manual = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = manual
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    let (mut sent, mut wrong) = (0, Vec::new());
    for page in pages {
        let text = fs::read_to_string(&page).unwrap().replace("\r\n", "\n");
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("\n```\n").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ")).filter(|example| example.starts_with("curl ")) {
            let (command, shown) = command_and_reply(example);
            let reply = curl(command);
            let text = String::from_utf8_lossy(&reply.bytes);
            if !if shown.trim().is_empty() { reply.status == 200 } else { matches(&text, shown) } {
                wrong.push(format!("{}\n{command}\n{}", page.display(), text.chars().take(1500).collect::<String>()));
            }
            sent += 1;
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    assert!(sent > 0);
}
