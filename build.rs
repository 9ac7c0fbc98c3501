//! Takes the titles' font out of a crate of many, so that the program carries none of the others.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "gui")]
    {
        // The crate lists its fonts without their names; this is Libertinus Serif Semibold.
        let font = typst_assets::fonts().nth(4).unwrap_or_default();
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
        std::fs::write(folder.join("display.otf"), font)?;
    }
    Ok(())
}
