//! Pictures show their data where their axes say.

use crate::common::out;

/// Each element with this tag, up to its end or the end of its text.
fn elements<'a>(svg: &'a str, tag: &str) -> Vec<&'a str> {
    svg.split('<').filter(|element| element.starts_with(&format!("{tag} "))).collect()
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element
        .split(&format!(" {name}=\""))
        .nth(1)
        .and_then(|rest| rest.split('"').next())
        .unwrap_or("")
}

fn number(element: &str, name: &str) -> i64 {
    attribute(element, name).parse().unwrap()
}

/// The labels of one axis, each with its pixel along that axis.
fn labels<'a>(svg: &'a str, anchor: &str, along: &str) -> Vec<(&'a str, i64)> {
    let texts =
        elements(svg, "text").into_iter().filter(|text| attribute(text, "text-anchor") == anchor);
    let labelled = texts.map(|text| (text.split_once('>').unwrap().1.trim(), number(text, along)));
    labelled
        .filter(|(label, _)| label.starts_with(|c: char| c == '-' || c.is_ascii_digit()))
        .collect()
}

/// The label that stands at a pixel.
fn label_at<'a>(labels: &[(&'a str, i64)], pixel: i64) -> &'a str {
    labels.iter().find(|label| label.1.abs_diff(pixel) <= 1).map_or("none", |label| label.0)
}

#[test]
fn the_walls_of_a_thermograph_bend_at_their_labels() {
    let svg = out("value {{3|1}|{0|-4}} --plot -");
    let (across, up) = (labels(&svg, "middle", "x"), labels(&svg, "end", "y"));
    let corners = |wall: &str| {
        let corner = |point: &str| {
            let [x, y] = [0, 1].map(|axis| point.split(',').nth(axis).unwrap().parse().unwrap());
            format!("{}@{}", label_at(&across, x), label_at(&up, y))
        };
        Vec::from_iter(attribute(wall, "points").split_whitespace().map(corner)).join(" ")
    };
    let walls =
        elements(&svg, "polyline").into_iter().filter(|it| attribute(it, "stroke-width") == "3");
    assert_eq!(Vec::from_iter(walls.map(corners)), ["1@0 1@1 0@2", "0@0 0@2", "0@2 0@5/2"]);

    // The legend ends above the highest point of the data.
    let top = up.iter().map(|label| label.1).min().unwrap();
    let swatches = &elements(&svg, "rect")[1..];
    assert!(
        swatches.len() == 3
            && swatches.iter().all(|it| number(it, "y") + number(it, "height") < top)
    );
}

#[test]
fn labels_stay_exact_at_the_edges_of_the_numbers() {
    for (value, label) in [
        ("0", "0"),
        ("9223372036854775807*", "9223372036854775807"),
        ("{4611686018427387905|4611686018427387904}", "4611686018427387905"),
        ("+-4611686018427387903", "0"),
        ("+-1/4611686018427387904", "0"),
    ] {
        let svg = out(&format!("value {value} --plot -"));
        assert!(labels(&svg, "middle", "x").iter().any(|found| found.0 == label), "{value}: {svg}");
    }
}

#[test]
fn each_heap_has_a_dot_at_its_value() {
    let svg = out("table 1,4,5 --to 9 --summary --plot -");
    let (across, up) = (labels(&svg, "middle", "x"), labels(&svg, "end", "y"));
    let dots = elements(&svg, "circle");
    let values = dots.iter().map(|dot| label_at(&up, number(dot, "cy")));
    assert_eq!(String::from_iter(values), "0101232301");
    assert_eq!(label_at(&across, number(dots[4], "cx")), "4");
}

#[test]
fn the_period_is_tinted_over_just_its_heaps() {
    let svg = out("table kayles --to 200 --summary --plot -");
    let band =
        elements(&svg, "rect").into_iter().rfind(|it| attribute(it, "fill") == "#D66014").unwrap();
    let tinted = number(band, "x")..number(band, "x") + number(band, "width");
    let dots = elements(&svg, "circle");
    let inside = (0..dots.len()).filter(|&heap| tinted.contains(&number(dots[heap], "cx")));
    assert_eq!(Vec::from_iter(inside), Vec::from_iter(71..71 + 12));
    assert!(svg.contains("preperiod 71") && svg.contains("period 12"));
}

#[test]
fn a_long_table_is_shaded_where_it_has_values_and_stays_small() {
    // Every column of these tables has each of the values, and so a cell for each.
    for (table, values) in [("2,4,7 --to 1e18", 3), ("1..9 --to 1e6", 10)] {
        let svg = out(&format!("table {table} --summary --plot -"));
        let cells =
            elements(&svg, "rect").into_iter().filter(|it| attribute(it, "fill") == "#1F68B8");
        assert!((200 * values..=200 * values + 1).contains(&cells.count()), "{table}");
    }
    assert!(out("table cubes --to 1e6 --summary --plot -").len() < 2_000_000);
    assert_eq!(elements(&out("table nim --to 0 --plot -"), "circle").len(), 1);
}
