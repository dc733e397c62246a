//! A question bank as a QTI 1.2 package, in the dialect that Canvas writes and reads.

use std::io::{self, Cursor, Write};

use sha2::{Digest, Sha256};
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::xml::{Xml, decimal, document, html, measure, unwritten};
use crate::budget::Budget;
use crate::error::Result;
use crate::homework::exercise::bank::{Bank, Group, Item, Margin, Response};
use crate::number::{Scalar, brief, round_to};
use crate::render::Out;

/// Room for a zip's own headers.
const HEADERS: usize = 4096;

/// Writes one file of the package.
type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

const RESPONSE: &[(&str, &str)] = &[("respident", "response1")];

fn material(xml: &mut Xml, html: &str) -> io::Result<()> {
    xml.nest("material", &[], |xml| xml.leaf("mattext", &[("texttype", "text/html")], html))
}

fn metadata(xml: &mut Xml, fields: &[(&str, &str)]) -> io::Result<()> {
    xml.nest("qtimetadata", &[], |xml| {
        fields.iter().try_for_each(|(label, entry)| {
            xml.nest("qtimetadatafield", &[], |xml| {
                xml.leaf("fieldlabel", &[], label).and_then(|()| xml.leaf("fieldentry", &[], entry))
            })
        })
    })
}

fn input(xml: &mut Xml, response: &Response) -> io::Result<()> {
    let takes_several = matches!(response, Response::Choice { takes_several: true, .. });
    let attributes = [("ident", "response1"), ("rcardinality", if takes_several { "Multiple" } else { "Single" })];
    let Response::Choice { options, .. } = response else {
        let kind = [("fibtype", if matches!(response, Response::Number { .. }) { "Decimal" } else { "String" })];
        return xml.nest("response_str", &attributes, |xml| {
            xml.nest("render_fib", &kind, |xml| xml.leaf("response_label", &[("ident", "answer1")], ""))
        });
    };
    xml.nest("response_lid", &attributes, |xml| {
        xml.nest("render_choice", &[], |xml| {
            let label = |xml: &mut Xml, place: usize, option| {
                xml.nest("response_label", &[("ident", &(place + 1).to_string())], |xml| material(xml, &html([option])))
            };
            options.iter().enumerate().try_for_each(|(place, option)| label(xml, place, option))
        })
    })
}

fn condition(xml: &mut Xml, response: &Response) -> io::Result<()> {
    match response {
        Response::Number { key, .. } => xml.nest("or", &[], |xml| {
            xml.leaf("varequal", RESPONSE, &decimal(&key.value))?;
            xml.nest("and", &[], |xml| {
                xml.leaf("vargte", RESPONSE, &decimal(&(key.value.clone() - key.reach.clone())))?;
                xml.leaf("varlte", RESPONSE, &decimal(&(key.value.clone() + key.reach.clone())))
            })
        }),
        Response::Choice { right, takes_several: false, .. } => {
            xml.leaf("varequal", RESPONSE, &(right[0] + 1).to_string())
        }
        Response::Choice { options, right, .. } => xml.nest("and", &[], |xml| {
            (0..options.len()).try_for_each(|place| {
                let picked = |xml: &mut Xml| xml.leaf("varequal", RESPONSE, &(place + 1).to_string());
                if right.contains(&place) { picked(xml) } else { xml.nest("not", &[], picked) }
            })
        }),
        Response::Essay { .. } => xml.leaf("other", &[], ""),
    }
}

/// Canvas gives full marks to every number that has a condition, so the likely wrong ones go in one comment on any wrong answer.
fn comment(response: &Response) -> Option<String> {
    let Response::Number { wrong, .. } = response else { return None };
    let line =
        |(margin, hint): &(Margin, String)| format!("If you answered about {}: {hint}", brief(margin.value.value()));
    (!wrong.is_empty()).then(|| html(wrong.iter().map(line)))
}

fn item(xml: &mut Xml, ident: &str, group: &Group, variant: usize, item: &Item) -> io::Result<()> {
    let (kind, is_marked) = match item.response {
        Response::Number { .. } => ("numerical_question", true),
        Response::Choice { takes_several: true, .. } => ("multiple_answers_question", true),
        Response::Choice { .. } => ("multiple_choice_question", true),
        Response::Essay { .. } => ("essay_question", false),
    };
    let title = format!("Question {}, variant {variant}", group.name);
    let comment = comment(&item.response);
    xml.nest("item", &[("ident", ident), ("title", &title)], |xml| {
        xml.nest("itemmetadata", &[], |xml| {
            metadata(xml, &[("question_type", kind), ("points_possible", &group.points.to_string())])
        })?;
        xml.nest("presentation", &[], |xml| {
            material(xml, &html(&item.text)).and_then(|()| input(xml, &item.response))
        })?;
        xml.nest("resprocessing", &[], |xml| {
            let score = [("maxvalue", "100"), ("minvalue", "0"), ("varname", "SCORE"), ("vartype", "Decimal")];
            xml.nest("outcomes", &[], |xml| xml.leaf("decvar", &score, ""))?;
            xml.nest("respcondition", &[("continue", "No")], |xml| {
                xml.nest("conditionvar", &[], |xml| condition(xml, &item.response))?;
                if is_marked { xml.leaf("setvar", &[("action", "Set"), ("varname", "SCORE")], "100") } else { Ok(()) }
            })?;
            comment.iter().try_for_each(|_| {
                xml.nest("respcondition", &[("continue", "Yes")], |xml| {
                    xml.nest("conditionvar", &[], |xml| xml.leaf("other", &[], ""))?;
                    xml.leaf(
                        "displayfeedback",
                        &[("feedbacktype", "Response"), ("linkrefid", "general_incorrect_fb")],
                        "",
                    )
                })
            })
        })?;
        let feedback = |xml: &mut Xml, html: &String| xml.nest("flow_mat", &[], |xml| material(xml, html));
        comment.iter().try_for_each(|html| {
            xml.nest("itemfeedback", &[("ident", "general_incorrect_fb")], |xml| feedback(xml, html))
        })
    })
}

/// A question group, from which a quiz draws one item.
fn section(xml: &mut Xml, ident: &str, group: &Group) -> io::Result<()> {
    xml.nest("section", &[("ident", ident), ("title", &format!("Question {}", group.name))], |xml| {
        xml.nest("selection_ordering", &[], |xml| {
            xml.nest("selection", &[], |xml| {
                xml.leaf("selection_number", &[], "1")?;
                xml.nest("selection_extension", &[], |xml| xml.leaf("points_per_item", &[], &group.points.to_string()))
            })
        })?;
        (1..)
            .zip(&group.items)
            .try_for_each(|(variant, each)| item(xml, &format!("{ident}_{variant}"), group, variant, each))
    })
}

fn quiz(file: &mut dyn Write, bank: &Bank, ident: &str) -> io::Result<()> {
    document(file, |xml| {
        xml.nest("questestinterop", &[("xmlns", "http://www.imsglobal.org/xsd/ims_qtiasiv1p2")], |xml| {
            xml.nest("assessment", &[("ident", ident), ("title", &bank.title)], |xml| {
                metadata(xml, &[("cc_maxattempts", "1")])?;
                xml.nest("section", &[("ident", "root_section")], |xml| {
                    (1..)
                        .zip(&bank.groups)
                        .try_for_each(|(number, group)| section(xml, &format!("{ident}_{number}"), group))
                })
            })
        })
    })
}

/// Canvas's own file about a quiz.
fn settings(file: &mut dyn Write, bank: &Bank, ident: &str) -> io::Result<()> {
    let points = round_to(bank.groups.iter().map(|group| group.points).sum(), 6).to_string();
    let fields =
        [("title", &*bank.title), ("description", ""), ("quiz_type", "assignment"), ("points_possible", &points)];
    document(file, |xml| {
        let attributes = [("identifier", ident), ("xmlns", "http://canvas.instructure.com/xsd/cccv1p0")];
        xml.nest("quiz", &attributes, |xml| fields.iter().try_for_each(|(name, text)| xml.leaf(name, &[], text)))
    })
}

fn manifest(file: &mut dyn Write, ident: &str, quiz_file: &str, settings_file: &str) -> io::Result<()> {
    document(file, |xml| {
        let attributes = [
            ("identifier", &*format!("{ident}_manifest")),
            ("xmlns", "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"),
        ];
        xml.nest("manifest", &attributes, |xml| {
            xml.nest("metadata", &[], |xml| {
                xml.leaf("schema", &[], "IMS Content").and_then(|()| xml.leaf("schemaversion", &[], "1.1.3"))
            })?;
            xml.leaf("organizations", &[], "")?;
            let settings = format!("{ident}_settings");
            xml.nest("resources", &[], |xml| {
                xml.nest("resource", &[("identifier", ident), ("type", "imsqti_xmlv1p2")], |xml| {
                    xml.leaf("file", &[("href", quiz_file)], "")?;
                    xml.leaf("dependency", &[("identifierref", &settings)], "")
                })?;
                let kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource";
                let resource = [("identifier", &*settings), ("type", kind), ("href", settings_file)];
                xml.nest("resource", &resource, |xml| xml.leaf("file", &[("href", settings_file)], ""))
            })
        })
    })
}

pub fn qti(bank: &Bank, budget: &Budget, out: &mut Out) -> Result<()> {
    // An import replaces whatever has the same identifier, so different banks must differ in it.
    let texts = bank.groups.iter().flat_map(|group| &group.items).flat_map(|item| &item.text);
    let digest = texts.fold(Sha256::new_with_prefix(&bank.title), |hash, text| hash.chain_update(text)).finalize();
    let ident = digest[..8].iter().fold("quiz_".to_string(), |ident, byte| format!("{ident}{byte:02x}"));
    let quiz_file = format!("{ident}/{ident}.xml");
    let settings_file = format!("{ident}/assessment_meta.xml");
    let files: [(&str, Contents); 3] = [
        ("imsmanifest.xml", &|file| manifest(file, &ident, &quiz_file, &settings_file)),
        (&quiz_file, &|file| quiz(file, bank, &ident)),
        (&settings_file, &|file| settings(file, bank, &ident)),
    ];
    let size = measure(budget, |meter| files.iter().try_for_each(|(_, write)| write(meter)))?;
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(zip::System::Unix);
    let mut archive = ZipWriter::new(Cursor::new(Vec::with_capacity(size + HEADERS)));
    for (name, write) in files {
        archive.start_file(name, options).map_err(unwritten)?;
        write(&mut archive).map_err(unwritten)?;
    }
    out.bytes(archive.finish().map_err(unwritten)?.get_ref());
    Ok(())
}
