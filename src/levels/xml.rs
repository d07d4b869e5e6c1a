//! An XML file as a small tree of elements. A document type is passed over, so no entity can grow.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Error, Result};
use crate::text::excerpt;

const MOST_DEPTH: usize = 64;
/// Elements and attributes together.
const MOST_PARTS: usize = 2_000_000;
const MOST_ATTRIBUTES: usize = 64;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == attribute).map(|(_, value)| value.as_str())
    }

    pub fn number<T: std::str::FromStr>(&self, attribute: &str) -> Result<T> {
        let text = self.get(attribute).unwrap_or_default();
        text.trim().parse().map_err(|_| {
            Error::input(format!(
                "<{}> needs a whole number as `{attribute}`, not `{}`",
                self.name,
                excerpt(text, 40)
            ))
        })
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    fn new(start: &BytesStart<'_>) -> Result<Self, String> {
        let mut element = Self { name: start.name().0.into(), ..Self::default() };
        for attribute in start.attributes().take(MOST_ATTRIBUTES) {
            let attribute = attribute.map_err(|error| error.to_string())?;
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| error.to_string())?;
            element.attributes.push((attribute.key.0.into(), value.into_owned()));
        }
        Ok(element)
    }
}

/// The root. An error names its line.
pub(super) fn parse(text: &str) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    root(&mut reader).map_err(|cause| {
        let line =
            1 + text.bytes().take(reader.buffer_position() as usize).filter(|byte| *byte == b'\n').count();
        Error::input(format!("line {line}: not valid XML: {}", excerpt(&cause, 200)))
    })
}

fn root(reader: &mut Reader<&[u8]>) -> Result<Element, String> {
    let (mut open, mut parts) = (Vec::<Element>::new(), 0);
    loop {
        match reader.read_event().map_err(|error| error.to_string())? {
            Event::Start(_) if open.len() == MOST_DEPTH => {
                return Err(format!("it is nested past the limit of {MOST_DEPTH} levels"));
            }
            Event::Start(start) => open.push(Element::new(&start)?),
            Event::End(_) => match (open.pop(), open.last_mut()) {
                // Tiled's oldest way to save a layer has an element for each tile. As a list they take less room.
                (Some(tile), Some(data))
                    if tile.name == "tile" && matches!(&*data.name, "data" | "chunk") =>
                {
                    data.text.extend([tile.get("gid").unwrap_or("0"), ","]);
                }
                (Some(child), Some(parent)) => {
                    parts += 1 + child.attributes.len();
                    parent.children.push(child);
                }
                (root, _) => return root.ok_or_else(String::new),
            },
            Event::Text(text) => {
                open.last_mut().into_iter().for_each(|element| element.text.push_str(text.trim()))
            }
            Event::CData(text) => {
                open.last_mut().into_iter().for_each(|element| element.text.push_str(&text))
            }
            Event::Eof => return Err("it ends too early".into()),
            _ => {}
        }
        if parts > MOST_PARTS {
            return Err(format!("it is past the limit of {MOST_PARTS} elements and attributes"));
        }
    }
}
