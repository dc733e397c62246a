//! `format=svg`: every chart is well-formed, small, inside its frame, and shows what it should.

use proptest::prelude::*;
use quick_xml::events::Event;
use serde_json::{Value, json};
use stepsize::Method;

use crate::support::{ask, get, post, refused, seeded, with};

pub const HOSTILE: &str = "</text><script>alert(1)</script>&\"'\u{1b}[2J\u{0}\u{202e}\u{ffff}\u{9b}";

struct Element {
    name: String,
    attributes: Vec<(String, String)>,
    /// As it is written, escapes and all.
    text: String,
}

impl Element {
    fn get(&self, key: &str) -> &str {
        self.attributes.iter().find(|(name, _)| name == key).map_or("", |(_, value)| value)
    }

    fn points(&self) -> Vec<f64> {
        self.get("d").split(['M', 'z', ' ']).filter(|part| !part.is_empty()).map(|part| part.parse().unwrap()).collect()
    }
}

struct Chart(Vec<Element>);

impl Chart {
    fn parse(svg: &str) -> Self {
        let (mut reader, mut elements, mut depth) = (quick_xml::Reader::from_str(svg), Vec::new(), 0);
        loop {
            let event = reader.read_event().unwrap();
            depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
            let (tag, rest) = match &event {
                Event::Start(tag) => (tag, &svg[reader.buffer_position() as usize..]),
                Event::Empty(tag) => (tag, ""),
                Event::Eof => break,
                _ => continue,
            };
            let owned = |text: &dyn AsRef<[u8]>| String::from_utf8(text.as_ref().to_vec()).unwrap();
            let attributes = tag.attributes().map(Result::unwrap).map(|one| (owned(&one.key.0), owned(&&*one.value)));
            let text = rest.split('<').next().unwrap().into();
            elements.push(Element { name: owned(&tag.name().0), attributes: attributes.collect(), text });
        }
        assert_eq!(depth, 0);
        Self(elements)
    }

    fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Element> {
        self.0.iter().filter(move |element| element.name == name)
    }

    fn says(&self, words: &str) -> bool {
        self.named("text").any(|element| element.text.contains(words))
    }

    fn longest_line(&self) -> Vec<f64> {
        let lines = self.named("path").filter(|path| path.get("fill").is_empty());
        lines.map(Element::points).max_by_key(Vec::len).unwrap()
    }
}

/// The chart for a request, checked for all that every chart must be.
#[track_caller]
fn draw(route: &str, request: &Value) -> Chart {
    let reply = post(route, with(request, json!({"format": "svg"}))).ok();
    let (svg, chart) = (reply.text(), Chart::parse(reply.text()));
    assert_eq!(reply.headers["content-type"], "image/svg+xml");
    assert!(svg.len() < 500_000, "{route}: {} bytes", svg.len());
    assert!(!svg.trim_end().contains(|c: char| c.is_control() || matches!(c, '\u{ffff}' | '\u{202e}')));
    assert!(chart.0[0].get("role") == "img" && chart.0[1].name == "title" && !chart.0[1].text.is_empty());
    let size = ["width", "height"].map(|side| chart.0[0].get(side).parse::<f64>().unwrap());
    for element in &chart.0 {
        let known = ["svg", "title", "desc", "g", "rect", "path", "circle", "text", "tspan", "image"];
        assert!(known.contains(&element.name.as_str()), "{}", element.name);
        let mut values = element.attributes.iter().filter(|(key, _)| key != "href").map(|(_, value)| value);
        assert!(!values.any(|value| value.contains("NaN") || value.contains("inf")) && !element.text.contains("NaN"));
        let place = ["x", "y", "cx", "cy"].into_iter().filter_map(|key| element.get(key).parse().ok());
        let mut coordinates = element.points().into_iter().chain(place).enumerate();
        assert!(
            coordinates.all(|(side, at)| (0.0..=size[side % 2]).contains(&at)),
            "{route} {request}: {}",
            element.name
        );
    }
    chart
}

/// Every route that takes a problem, with the fields that it needs.
pub fn every_route() -> Vec<(&'static str, Value)> {
    let rates = json!({"vary": "learning_rate", "from": 1e-3, "to": 10, "count": 5, "scale": "log"});
    let runs = json!([{"label": HOSTILE}, {"optimizer": "momentum"}, {"label": "W".repeat(200), "learning_rate": 3}]);
    let map = json!({"optimizer": "momentum", "x": rates, "y": {"vary": "beta", "from": 0.9, "to": 0, "count": 3}});
    vec![
        ("/trajectory", json!({})),
        ("/trajectory", json!({"chart": "parameters", "until": 2})),
        ("/compare", json!({"runs": runs, "loss_scale": "log"})),
        ("/compare", json!({"runs": runs, "chart": "parameters"})),
        ("/classify", json!({"theme": "dark"})),
        ("/classify", json!({"optimizer": "nesterov"})),
        ("/stability-bound", json!({"width": 280})),
        ("/sweep", json!({"curves": true})),
        ("/phase-map", map),
        ("/landscape", json!({})),
        ("/gradient", json!({})),
    ]
}

pub fn extreme_problems() -> Vec<Value> {
    let table = format!(
        "\"{}\",{},y\n1,2,3\n2,1,5\n3,5,4\n4,4,9",
        HOSTILE.replace('"', "\"\"").replace('\0', ""),
        "学".repeat(5000)
    );
    let problems = [
        json!({"loss": "w^2", "steps": 0}),
        json!({"loss": "w^2", "start": 1e-300}),
        json!({"loss": "w^2", "start": 5e-324, "learning_rate": 1e-300}),
        json!({"loss": "x^2 + 3y^2", "start": [1e153, -1e150], "learning_rate": 1e300}),
        json!({"loss": "abs(x) + abs(y)/1e9", "start": [1.7e308, -1.7e308], "learning_rate": 1e308}),
        json!({"loss": "(w - 1e15)^2", "start": 1_000_000_000_000_001_u64}),
        json!({"loss": "1e-300 w^2"}),
        json!({"loss": "5"}),
        json!({"loss": "-x^4"}),
        json!({"loss": "x - log(x) + y^2", "start": [3, 1], "learning_rate": 5}),
        json!({"loss": "sqrt(x)", "start": 0.1}),
        json!({"loss": "1/x + exp(x)", "start": 0.3}),
        json!({"loss": "saddle"}),
        json!({"loss": {"bowl": {"curvature": (0..60).collect::<Vec<_>>()}}}),
        json!({"loss": {"least_squares": {"csv": table}}}),
        json!({"loss": {"logistic": {"x": [1, 2, 3, 4], "y": [0, 0, 1, 1]}}}),
    ];
    problems.into_iter().map(|problem| with(&json!({"learning_rate": 0.7, "steps": 40}), problem)).collect()
}

#[test]
fn every_lesson_has_a_chart_with_equal_bytes_each_time() {
    for lesson in get("/presets").json()["lessons"].as_array().unwrap() {
        let (route, request) = (lesson["route"].as_str().unwrap(), with(&lesson["request"], json!({"format": "svg"})));
        if !["/explain", "/grade", "/exercises"].contains(&route) {
            draw(route, &request);
            assert_eq!(post(route, request.clone()).bytes, post(route, request).bytes);
        }
    }
}

#[test]
fn extreme_problems_have_charts() {
    for problem in extreme_problems() {
        every_route().into_iter().for_each(|(route, fields)| drop(draw(route, &with(&problem, fields))));
    }
    for loss in [json!([1]), json!(["NaN", "NaN"]), json!([1e-300, -1e308, 1e308, null]), json!([0, 0, 0])] {
        draw("/diagnose", &json!({"loss": loss}));
    }
    draw(
        "/landscape",
        &json!({"loss": "x y", "x": {"from": 1, "to": 1, "count": 1}, "y": {"from": 1, "to": -1, "count": 2}}),
    );
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_run_has_a_chart(
        loss in prop::sample::select(vec!["w^2", "x^4 - x^2", "rosenbrock", "log(x^2) + sin(y)", "exp(w)", "x y z"]),
        (rate, start) in (-12..6, -40..40),
        (steps, width) in (0..300, 280..1200),
        (route, fields) in prop::sample::select(every_route()),
    ) {
        // A start at which the loss overflows is refused.
        let start = if loss == "exp(w)" { i32::min(start, 2) } else { start };
        let (rate, start) = (format!("3e{rate}"), format!("1.5e{start}"));
        let request = with(&json!({"loss": loss, "learning_rate": rate, "start": start, "steps": steps, "width": width}), fields);
        draw(route, &request);
    }
}

#[test]
fn a_million_points_thin_to_a_band() {
    let request = json!({"loss": "w^2", "learning_rate": 1, "steps": 1_000_000, "max_points": 1_000_001});
    let line = draw("/trajectory", &with(&request, json!({"chart": "parameters"}))).longest_line();
    let heights: Vec<f64> = line.into_iter().skip(1).step_by(2).collect();
    assert!(heights.windows(2).filter(|pair| (pair[0] - pair[1]).abs() > 200.0).count() > 500);
    draw(
        "/trajectory",
        &with(
            &request,
            json!({"loss": "x^2 + y^2", "learning_rate": 0.5, "noise": {"gaussian": {"sigma": 1}}, "steps": 100_000}),
        ),
    );
}

#[test]
fn the_largest_replies_stay_small() {
    let side = |vary: &str, from: f64, to: f64| json!({"vary": vary, "from": from, "to": to, "count": 1024});
    let map = json!({"loss": "double_well", "steps": 20, "x": side("learning_rate", 0.2, 0.5), "y": side("start.x", -1.5, 1.5)});
    assert_eq!(draw("/phase-map", &map).named("image").count(), 1);
    let wide = json!({"from": -50, "to": 50, "count": 300});
    draw("/landscape", &json!({"loss": "sin(30x y)", "x": wide, "y": wide}));
    let rates = json!({"linear": {"from": 0.001, "to": 0.6, "count": 10_000}});
    draw("/sweep", &json!({"loss": "double_well", "steps": 30, "learning_rates": rates, "curves": true}));
    let runs: Vec<Value> = (1..=10_000).map(|n| json!({"learning_rate": f64::from(n) / 9000.0})).collect();
    assert!(draw("/compare", &json!({"loss": "x^2 + y^2/9", "steps": 20, "runs": runs})).says("9993 more"));
}

#[test]
fn a_label_stays_text() {
    let chart = draw("/compare", &json!({"loss": "w^2", "learning_rate": 0.1, "runs": [{"label": "<b>R&D</b>"}]}));
    assert!(chart.says("&lt;b&gt;R&amp;D&lt;/b&gt;"));
}

#[test]
fn a_frame_keeps_the_axes_of_the_whole_run() {
    let request = json!({"loss": "w^2", "learning_rate": 1.1, "steps": 12, "chart": "loss"});
    let (whole, frame) = (draw("/trajectory", &request), draw("/trajectory", &with(&request, json!({"until": 9}))));
    let run = |chart: &Chart| chart.named("path").find(|path| path.get("stroke-width") == "1.9").unwrap().points();
    assert_eq!(run(&whole).len(), 2 * 13);
    assert_eq!(run(&frame), run(&whole)[..2 * 10]);
}

#[test]
fn a_frame_is_exact_however_the_series_is_thinned() {
    // The run is w = −t, and so is its loss.
    let request = json!({"loss": "w", "start": 0, "learning_rate": 1, "steps": 5000, "max_points": 6, "chart": "loss"});
    for step in [3, 100, 101, 1234] {
        assert!(draw("/trajectory", &with(&request, json!({"until": step}))).says(&format!("−{step} at step {step}")));
    }
}

#[test]
fn a_path_is_drawn_beside_the_other_well_and_the_saddle() {
    let span = |loss: &str, side: &str| {
        let chart = draw("/trajectory", &json!({"loss": loss, "learning_rate": 0.1, "steps": 200}));
        let window = chart.named("rect").find(|rect| rect.get("class") == "window").unwrap();
        let ends: Vec<f64> = window.get(side).split(' ').map(|part| part.parse().unwrap()).collect();
        ends[1]..ends[2]
    };
    for (loss, side, place) in [("double_well", "data-x", -1.0), ("saddle", "data-x", -0.9), ("saddle", "data-y", -0.9)]
    {
        assert!(span(loss, side).contains(&place) && !span(loss, side).contains(&5.0), "{loss}");
    }
}

#[test]
fn the_best_rate_has_a_colour_and_equal_curves_both_show() {
    let rates = json!({"linear": {"from": 0.1, "to": 2, "count": 20}});
    assert!(draw("/sweep", &json!({"loss": "w^2", "learning_rates": rates, "curves": true})).says("rate 0.5"));
    let twins = json!({"loss": "w^2", "learning_rate": 0.1, "steps": 9, "runs": [{"label": "a"}, {"label": "b"}]});
    assert_eq!(draw("/compare", &twins).named("path").filter(|path| path.get("stroke-width") == "5.4").count(), 2);
}

#[test]
fn the_zones_have_names_and_fences() {
    let chart = draw("/classify", &json!({"loss": "w^2", "learning_rate": 0.7}));
    for words in ["tiny", "sweet spot", "overshoot", "divergent", "1/λ = 0.5", "2/λ = 1", "r = −0.4"] {
        assert!(chart.says(words), "{words}");
    }
}

#[test]
fn zones_agree_with_the_verdict() {
    let momentum = |name: &str, beta: f64| json!({name: {"beta": beta}});
    let averaged = json!({"momentum": {"beta": 0.3, "averaged": true}});
    for optimizer in
        [json!("gd"), momentum("momentum", 0.9), momentum("momentum", 0.25), momentum("nesterov", 0.5), averaged]
    {
        let (problem, mut below) = (json!({"loss": "24.5w^2", "optimizer": optimizer}), 0.0);
        let behavior =
            |rate: Value| ask("/classify", with(&problem, json!({"learning_rate": rate})))["behavior"].clone();
        let zones = ask("/stability-bound", problem.clone())["zones"].as_array().unwrap().clone();
        for zone in &zones {
            let up_to = zone["up_to"].as_f64().unwrap_or(2.0 * below);
            for share in [0.001, 0.999] {
                assert_eq!(behavior(json!(below + share * (up_to - below))), zone["behavior"], "{optimizer}");
            }
            below = up_to;
        }
        assert_eq!(behavior(zones[zones.len() - 2]["exact"].clone()), "edge");
    }
}

#[test]
fn a_wrong_view_is_refused() {
    let request = json!({"loss": "w^2", "learning_rate": 0.1, "format": "svg"});
    for (field, value) in [("chart", json!("pie")), ("width", json!(5)), ("theme", json!(1)), ("until", json!(-1))] {
        assert_eq!(refused("/trajectory", with(&request, json!({field: value})), "invalid_value")["field"], field);
    }
    assert_eq!(refused("/classify", with(&request, json!({"chart": "path"})), "unknown_field")["field"], "chart");
}

#[test]
fn every_worked_solution_is_typeset() {
    let lessons = get("/presets").json()["lessons"].as_array().unwrap().clone();
    let runs = lessons.iter().filter(|lesson| lesson["route"] == "/trajectory").map(|lesson| lesson["request"].clone());
    let functions =
        "if(x < 0, abs(x), relu(θ_1)) + min(x, 1) + sigmoid(speed) + softplus(x) + log2(x) + atan(x) + sqrt(x)/pi";
    let optimizers = Method::ALL
        .iter()
        .map(|method| json!({"loss": functions, "optimizer": method.name(), "learning_rate": 0.1, "steps": 2}));
    for request in runs.chain(extreme_problems()).chain(optimizers) {
        let reply = ask("/explain", with(&request, json!({"mathml": true})));
        let steps = reply["steps"].as_array().unwrap().iter().chain([&reply["check"]]);
        for step in steps.filter(|step| step["text"] != step["lead"] && step["latex"].as_str().unwrap().len() < 20_000)
        {
            let markup = step["mathml"].as_str().unwrap_or_else(|| panic!("not typeset: {}", step["latex"]));
            assert!(Chart::parse(markup).0.iter().all(|element| element.name.starts_with('m')), "{markup}");
        }
    }
    assert!(ask("/explain", json!({"loss": "w^2", "learning_rate": 1}))["check"].get("mathml").is_none());
}

#[test]
fn the_readme_picture_is_current() {
    let command = include_str!("../../docs/pictures.md").split("-o docs/images/four-rates.svg -d '").nth(1).unwrap();
    let request = serde_json::from_str(command.split('\'').next().unwrap()).unwrap();
    let (made, committed) =
        (post("/compare?format=svg", request).ok(), include_str!("../../docs/images/four-rates.svg"));
    assert!(made.text().trim() == committed.trim(), "make it again, with the request in docs/pictures.md");
}

#[test]
fn every_file_of_the_pages_is_served() {
    let web = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    let files = |(folder, page)| web.join(folder).read_dir().unwrap().map(move |file| (folder, page, file.unwrap()));
    for (folder, page, file) in [("playground", "/"), ("teach", "/teach")].into_iter().flat_map(files) {
        let name = file.file_name().into_string().unwrap();
        let reply = get(&if name == "index.html" { page.into() } else { format!("/{folder}/{name}") }).ok();
        assert!(reply.bytes == std::fs::read(file.path()).unwrap(), "{name}");
        assert!(reply.headers["content-security-policy"].to_str().unwrap().starts_with("default-src 'self'"));
    }
}
