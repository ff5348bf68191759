//! Events as an Atom feed.

use askama::Template;
use atom_syndication::{Category, Content, Entry, Feed, Link, Person};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use sha2::{Digest, Sha256};

use super::Event;
use crate::api::problem::Result;
use crate::domain::{DocumentKind, EventType};
use crate::targets::Retreat;

/// Which feed it is.
pub struct Source {
    /// The database's, so that ids outlast a change of host.
    pub id: String,
    pub filters: String,
    /// The path and query.
    pub address: String,
}

#[derive(Template)]
#[template(path = "event.html")]
struct Body<'a> {
    event: &'a Event,
}

pub fn respond(events: &[Event], source: &Source, headers: &HeaderMap) -> Result<Response> {
    let origin = origin(headers);
    let subject = percent_encoding::percent_decode_str(&source.filters).decode_utf8_lossy().replace('&', ", ");
    let feed = Feed {
        id: format!("urn:sdglens:{}:feed:{}", source.id, hex::encode(&Sha256::digest(&source.filters)[..8])),
        title: in_xml(&format!("sdglens: {}", if subject.is_empty() { "all events" } else { &subject })).into(),
        // Not the time of asking, so that the ETag holds while nothing happens.
        updated: events.first().map(|event| event.at).unwrap_or_default().into(),
        authors: vec![Person { name: "sdglens".into(), ..Person::default() }],
        links: vec![link("self", format!("{origin}{}", source.address)), link("alternate", format!("{origin}/"))],
        entries: events.iter().map(|event| entry(event, source, &origin)).collect::<Result<_>>()?,
        ..Feed::default()
    };
    Ok(([(header::CONTENT_TYPE, "application/atom+xml; charset=utf-8")], feed.to_string()).into_response())
}

fn entry(event: &Event, source: &Source, origin: &str) -> Result<Entry> {
    let Event { id, at, r#type, company, year, filing, details } = event;
    let name = company.name.clone().unwrap_or_else(|| company.id.to_string());
    let of_reports = if filing.document == DocumentKind::Report { "&document=report" } else { "" };
    let page = match r#type {
        EventType::NewTarget | EventType::Retreat => format!("companies/{}/targets", company.id),
        EventType::ThemeAppeared | EventType::ThemeVanished => {
            format!("companies/{}/changes?year={year}{of_reports}", company.id)
        }
        EventType::Filing | EventType::RestatedFigure => format!("filings/{}", filing.id),
    };
    let html = Body { event }.render().map_err(anyhow::Error::from)?;
    Ok(Entry {
        id: format!("urn:sdglens:{}:event:{id}", source.id),
        title: in_xml(&format!("{name}: {}", details.title)).into(),
        updated: (*at).into(),
        published: Some((*at).into()),
        links: vec![link("alternate", format!("{origin}/#/{page}"))],
        categories: vec![Category { term: r#type.to_string(), ..Category::default() }],
        content: Some(Content { value: Some(in_xml(&html)), content_type: Some("html".into()), ..Content::default() }),
        ..Entry::default()
    })
}

fn link(rel: &str, href: String) -> Link {
    Link { href, rel: rel.into(), ..Link::default() }
}

/// As the client reached us. Chat tools do not resolve a relative link.
fn origin(headers: &HeaderMap) -> String {
    let scheme =
        if headers.get("x-forwarded-proto").is_some_and(|scheme| scheme == "https") { "https" } else { "http" };
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.map(|host| format!("{scheme}://{host}")).unwrap_or_default()
}

/// XML has no way to write these characters, and one of them would spoil the whole feed.
fn in_xml(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n' || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}

impl Event {
    fn is_silence(&self) -> bool {
        self.details.retreat == Some(Retreat::NoLongerStated)
    }
}
