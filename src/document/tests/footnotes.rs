use super::{filing, sentences, spans};

fn read(html: &str) -> String {
    sentences(&filing(&format!("<p>{html}</p>"))).join(" | ")
}

#[test]
fn a_mark_is_dropped_however_it_is_raised() {
    let sheet = "<style>p {margin: 0} a.other, span.note { vertical-align: super }</style>";
    for mark in [
        "<sup>5</sup>",
        "<SUP> (5)</SUP>",
        "(<sup>5</sup>)",
        " <sup>1</sup>,<sup>12</sup>",
        "<sup>(</sup><sup><a href='#n'>b</a></sup><sup>)(c)</sup>",
        "<sup>a</sup>",
        "<sup>†</sup>",
        "<sup>5–7</sup>",
        "<sup>5)</sup>",
        "<sup>A</sup>",
        "<span style='font-variant-position:super'>5</span>",
        "⁽⁵⁾",
        "[a]",
        "[note 5]",
        "<span style='font-size:6pt;position:relative;top:-3.5pt'><span>5</span></span>",
        "<font style='POSITION: relative; BOTTOM: .8ex'>5</font>",
        "<a style='vertical-align : super'>5</a>",
        "<div style='display:inline;vertical-align:0.4em'>5</div>",
        "<span style='font-size:70%;vertical-align:text-top'>5</span>",
        "<span class='small note'>5</span>",
        "[5]",
        "[1][2]",
        "(5)",
        "⁵",
        "¹²",
    ] {
        let html = format!(
            "{sheet}We aim for net zero by 2040{mark} with no offsets{mark}. It is due by 2035.{mark} Prices rose a lot."
        );
        assert_eq!(
            read(&html),
            "We aim for net zero by 2040 with no offsets. | It is due by 2035. | Prices rose a lot.",
            "{mark}"
        );
    }
}

#[test]
fn what_only_looks_like_a_mark_is_kept() {
    for (html, text) in [
        ("40 m<sup>3</sup>, 9km<sup>2</sup>, $4/m<sup>3</sup> and 2 m³", "40 m3, 9km2, $4/m3 and 2 m³"),
        ("CO<sub>2</sub>, tCO<sup>2</sup>e, CO₂, N<sup>2</sup>O and <sup>14</sup>C", "CO2, tCO2e, CO₂, N2O and 14C"),
        ("the 21<sup>st</sup> and 33<sup>1</sup>/<sub>3</sub>%", "the 21st and 33 1/3%"),
        ("10<sup>6</sup> tons or 10⁹ grams", "10⁶ tons or 10⁹ grams"),
        ("Teasel<sup>®</sup><sup>1</sup> and Larkspur<sup>TM</sup>", "Teasel® and Larkspur™"),
        (
            "9 in<sup>2</sup> at sites that we are in<sup>2</sup> and 5 MW<sup>a</sup>",
            "9 in2 at sites that we are in and 5 MW",
        ),
        ("in 2040<sup>5 and 6</sup>", "in 2040 5 and 6"),
        ("$5m<sup>2</sup> a year<sup>1</sup>at most", "$5m a year at most"),
        (
            "note <sup>(1)</sup>, Note [2], about [20] mills and 401(k)(2)",
            "note (1), Note [2], about [20] mills and 401(k)(2)",
        ),
        ("<span style='vertical-align:top;font-size:10pt'>12</span> mills", "12 mills"),
        ("<span style='position:relative;top:-1px;margin-top:-9px'>12</span> mills", "12 mills"),
    ] {
        assert_eq!(read(&format!("We report {html} here.")), format!("We report {text} here."));
    }
}

#[test]
fn a_footnote_loses_its_own_number() {
    for mark in ["<sup>1</sup>", "<sup>1 </sup>", "<sup>(a)</sup> ", "[1] ", "¹"] {
        assert_eq!(read(&format!("{mark}This leaves out our mills.")), "This leaves out our mills.", "{mark}");
    }
}

#[test]
fn a_span_covers_the_marks_within_its_sentence() {
    let text = "We  aim for 2040⁵ at  all mills.[4] Our café is next [2].";
    assert_eq!(sentences(text), ["We aim for 2040 at all mills.", "Our café is next."]);
    assert_eq!(spans(text), ["We  aim for 2040⁵ at  all mills.", "Our café is next [2]."]);
}
