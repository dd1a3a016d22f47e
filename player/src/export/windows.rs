//! Makes the runtime's PE file the game's own.

use super::App;

type Error = Box<dyn std::error::Error>;

/// What other desktops give. Windows's default of 1 MB is too little for a deep scene under a deep script.
const STACK_BYTES: u32 = 8 << 20;

/// Gives the program the app's icon and a larger stack, and has it open no console.
pub fn customize(mut bytes: Vec<u8>, app: &App) -> Result<Vec<u8>, Error> {
    const WINDOWS_GUI: u16 = 2;
    const RUNTIME_DLL: &[u8] = b"VCRUNTIME140.dll\0";
    if bytes.windows(RUNTIME_DLL.len()).any(|name| name == RUNTIME_DLL) {
        eprintln!(
            "warning: this runtime needs Visual C++'s DLLs, which players may lack. Build it with \
             RUSTFLAGS=-Ctarget-feature=+crt-static"
        );
    }
    reserve_stack(&mut bytes).ok_or("it is not a Windows program")?;
    let mut image = editpe::Image::parse(bytes)?;
    image.set_subsystem(WINDOWS_GUI);
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon()?;
    resources.set_main_icon(app.icon.ico()?.as_slice())?;
    image.set_resource_directory(resources)?;
    Ok(image.data().into())
}

/// Raises `SizeOfStackReserve` in the optional header, whose low half is in the same place in 32-bit and 64-bit files.
fn reserve_stack(image: &mut [u8]) -> Option<()> {
    let header = u32::from_le_bytes(*image.get(0x3c..)?.first_chunk()?) as usize;
    let header = image.get_mut(header..).filter(|header| header.starts_with(b"PE\0\0"))?;
    let reserve = header.get_mut(0x60..)?.first_chunk_mut()?;
    *reserve = u32::from_le_bytes(*reserve).max(STACK_BYTES).to_le_bytes();
    Some(())
}

#[cfg(test)]
mod tests {
    use super::reserve_stack;

    #[test]
    fn only_the_stack_of_a_pe_file_changes() {
        let mut image = vec![0; 0x100];
        assert_eq!(reserve_stack(&mut image), None);
        image[0x3c] = 0x80;
        image[0x80..0x82].copy_from_slice(b"PE");
        let mut expected = image.clone();
        expected[0x80 + 0x62] = 0x80;
        assert_eq!(reserve_stack(&mut image), Some(()));
        assert_eq!(image, expected);
    }
}
