//! Why a window cannot be opened, in plain words.

/// What can be told without trying.
pub fn missing_requirement() -> Option<String> {
    let needs_x11 = cfg!(all(unix, not(target_os = "macos")));
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    (needs_x11 && !is_set("DISPLAY")).then(|| {
        if is_set("WAYLAND_DISPLAY") {
            "there is no X11 display (DISPLAY is not set); under Wayland the game needs XWayland"
                .into()
        } else {
            "there is no display (DISPLAY is not set)".into()
        }
    })
}

/// The cause behind one of Bevy's or winit's panics at start-up; `None` for any other panic.
pub fn explain_panic(message: &str) -> Option<String> {
    let mut words = message.split(|c: char| !(c.is_ascii_alphanumeric() || "-._".contains(c)));
    if let Some(library) = words.find(|word| word.starts_with("lib") && word.contains(".so")) {
        return Some(format!(
            "the system library {library} is missing; the README lists the packages to install"
        ));
    }
    if message.contains("event loop") {
        let display = std::env::var("DISPLAY").map(|name| format!(" {name}")).unwrap_or_default();
        return Some(format!("the display{display} does not answer"));
    }
    ["GPU", "wgpu surface", "RequestDeviceError", "formats for surface"].iter().any(|sign| message.contains(sign)).then(|| {
        "there is no usable graphics adapter; the game needs a Vulkan, Metal or DirectX 12 driver \
         (on Debian, mesa-vulkan-drivers works even without a graphics card)"
            .into()
    })
}
