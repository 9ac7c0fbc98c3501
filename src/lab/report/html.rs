//! The frame of a page that fetches nothing and runs no script.

const STYLE: &str = include_str!("../../../assets/report.css");

/// Escapes text for an element or an attribute of SVG or HTML.
pub fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;")
        .replace('\'', "&#39;")
        .replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

/// `title` and `about` are text, and `body` is HTML. `class` is the page's in the style sheet.
pub fn page(title: &str, about: &str, class: &str, body: &str) -> String {
    let (title, about) = (escape(title), escape(about));
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>{title}: {about}</title>
<style>{STYLE}</style>
</head>
<body class="{class}">
<header><h1>{title}</h1><p>{about}</p></header>
<main>
{body}</main>
</body>
</html>
"#
    )
}
