//! The studio's static files, and CodeMirror. CodeMirror is downloaded once, in the versions of
//! `web/studio/package-lock.json`, and served from here, so a student's browser asks no other host.

use crate::http::{Answered, Reply, not_found};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256, Sha512};
use sketchcade_command::Result;
use sketchcade_command::advice::vocabulary::VOCABULARY;
use sketchcade_engine::basics::sprite_colors::SPRITE_COLORS;
use sketchcade_engine::game::tweak;
use sketchcade_engine::system::files::{read_text, write_whole};
use sketchcade_web::studio;
use std::collections::BTreeMap;
use std::error::Error;
use std::io::Read;
use std::path::Path;
use ureq::tls::{RootCerts, TlsConfig};

#[derive(Deserialize)]
struct Lock {
    packages: BTreeMap<String, Package>,
}

#[derive(Deserialize)]
struct Package {
    version: Option<String>,
    integrity: Option<String>,
}

/// All that the pages load besides themselves. None of it is secret.
pub struct Statics {
    files: BTreeMap<String, Reply>,
    /// Part of each file's address, so that a browser may keep it for good.
    version: String,
    import_map: String,
}

impl Statics {
    /// `cache` is a folder in which the editor is kept.
    pub fn load(cache: &Path) -> Result<Statics> {
        let lock: Lock = serde_json::from_str(studio::PACKAGE_LOCK).map_err(|cause| cause.to_string())?;
        let mut texts: BTreeMap<String, String> =
            studio::FILES.iter().map(|(name, text)| (name.to_string(), text.to_string())).collect();
        let mut names = vec![("#dom".to_string(), "dom.js".to_string())];
        for (path, package) in &lock.packages {
            let (Some(name), Some(version), Some(integrity)) =
                (path.strip_prefix("node_modules/"), &package.version, &package.integrity)
            else {
                continue;
            };
            let file = format!("{}-{version}.js", name.replace('@', "").replace('/', "-"));
            if !cache.join(&file).is_file() {
                eprintln!("Downloading the editor: {name} {version}");
                let module = download(name, version, integrity).map_err(|cause| {
                    format!("cannot download {name}: {cause}\nThe first start needs the internet, as the first build does.")
                })?;
                write_whole(&cache.join(&file), module.as_bytes())?;
            }
            texts.insert(file.clone(), read_text(&cache.join(&file))?);
            names.push((name.into(), file));
        }
        let version =
            format!("{:08x}", crc32fast::hash(texts.values().cloned().collect::<String>().as_bytes()));
        let imports: BTreeMap<String, String> =
            names.into_iter().map(|(name, file)| (name, format!("./static/{version}/{file}"))).collect();
        let reply = |(name, text): (String, String)| {
            let kind = if name.ends_with(".css") { "text/css" } else { "text/javascript" };
            (name, Reply::of(kind, text).zipped().with("cache-control", "max-age=31536000, immutable"))
        };
        Ok(Statics {
            files: texts.into_iter().map(reply).collect(),
            version,
            import_map: json!({ "imports": imports }).to_string(),
        })
    }

    pub fn file(&self, name: &str) -> Answered {
        self.files.get(name).cloned().ok_or_else(not_found)
    }

    /// One of the pages in `web/studio`. It may run our scripts and no others.
    pub fn page(&self, body: &str, script: &str) -> Reply {
        let page = studio::FRAME.replace("@@body@@", body).replace("@@script@@", script);
        let page = page
            .replace("@@static@@", &format!("static/{}", self.version))
            .replace("@@imports@@", &self.import_map);
        let policy = format!(
            "default-src 'self'; script-src 'self' 'sha256-{}'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
            base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
            BASE64_STANDARD.encode(Sha256::digest(&self.import_map))
        );
        Reply::html(page).with("content-security-policy", policy)
    }
}

/// Downloads an npm package, and returns its ES module with its licence in a comment on top.
fn download(name: &str, version: &str, integrity: &str) -> Result<String, Box<dyn Error>> {
    let registry = std::env::var("NPM_CONFIG_REGISTRY").unwrap_or("https://registry.npmjs.org".into());
    let short_name = name.rsplit('/').next().unwrap_or(name);
    let address = format!("{}/{name}/-/{short_name}-{version}.tgz", registry.trim_end_matches('/'));
    #[allow(
        deprecated,
        reason = "it lacks post-quantum secrecy, which a public file with a checksum does not need"
    )]
    let provider = rustls::crypto::ring::default_provider();
    // Use the system's root certificates, as a school's web filter may sign traffic with its own.
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(provider.into())
        .build();
    let settings = ureq::config::Config::builder()
        .tls_config(tls)
        .timeout_global(Some(std::time::Duration::from_secs(60)));
    let archive = settings.build().new_agent().get(address).call()?.body_mut().read_to_vec()?;
    if format!("sha512-{}", BASE64_STANDARD.encode(Sha512::digest(&archive))) != integrity {
        return Err("it is not the file that was expected".into());
    }
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(flate2::read::GzDecoder::new(&archive[..])).entries()? {
        let (mut entry, mut bytes) = (entry?, Vec::new());
        entry.read_to_end(&mut bytes)?;
        files.insert(
            entry.path()?.to_string_lossy().replace('\\', "/"),
            String::from_utf8_lossy(&bytes).into_owned(),
        );
    }
    let file = |name: &str| files.get(&format!("package/{}", name.trim_start_matches("./")));
    let manifest: Value = serde_json::from_str(file("package.json").ok_or("it has no manifest")?)?;
    let module = manifest["exports"]["import"].as_str().and_then(file).ok_or("it has no module")?;
    Ok(format!("/*\n{}*/\n{module}", file("LICENSE").map_or(name, String::as_str)))
}

/// The named colours, each as `#RRGGBB`, for the editor's swatches.
pub fn palette() -> BTreeMap<&'static str, String> {
    values_in("palette").map(|(name, digits)| (name, format!("#{digits}"))).collect()
}

/// The colours of a sprite's letters, and the text of each ready-made sprite.
pub fn sprite_kit() -> Value {
    let colours = SPRITE_COLORS.map(|(letter, color)| (letter, tweak::Value::Color(color).to_string()));
    json!({ "colours": colours, "ready": values_in("sprites").collect::<BTreeMap<_, _>>() })
}

fn values_in(module: &str) -> impl Iterator<Item = (&'static str, &'static String)> {
    let items = VOCABULARY.items.iter().filter(move |item| item.module == module);
    items.filter_map(|item| Some((&item.name[..], item.value.as_ref()?)))
}
