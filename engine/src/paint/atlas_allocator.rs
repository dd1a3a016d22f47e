use std::sync::Arc;

use etagere::{AllocId, AtlasAllocator as PageAllocator, size2};
use hudlight_draw_list::{Atlas, Atlases, Backdrop, Format, Pixels, Region, Source, Texture};

/// Finds room for bitmaps: on an atlas page, or else in a texture of their own.
#[derive(Default)]
pub(super) struct AtlasAllocator {
    mask_pages: Vec<PageAllocator>,
    color_pages: Vec<PageAllocator>,
    free_texture_keys: Vec<u16>,
}

impl AtlasAllocator {
    pub fn add(&mut self, pixels: Arc<Pixels>, atlases: &mut Atlases) -> Option<(Region, Option<AllocId>)> {
        let (pages, atlas, shared, standalone) = match pixels.format {
            Format::Mask => (&mut self.mask_pages, &mut atlases.masks, Source::MaskAtlas, Source::MaskTexture),
            Format::Color => (&mut self.color_pages, &mut atlases.colors, Source::ColorAtlas, Source::ColorTexture),
        };
        let [width, height] = pixels.size;
        for page in (0..Atlas::MAX_PAGES).take_while(|_| width.max(height) <= Atlas::PAGE_SIDE) {
            if page == pages.len() {
                pages.push(PageAllocator::new(size2(Atlas::PAGE_SIDE as i32, Atlas::PAGE_SIDE as i32)));
            }
            if let Some(room) = pages[page].allocate(size2(width as i32, height as i32)) {
                let [left, top] = room.rectangle.min.to_array().map(|edge| edge as u16);
                atlas.write(page as u16, [left, top], &pixels);
                let texels = [left, top, left + width as u16, top + height as u16];
                return Some((Region { source: shared, page: page as u16, texels }, Some(room.id)));
            }
        }
        Some((self.add_texture(Texture::Pixels(pixels), standalone, [width, height], atlases)?, None))
    }

    pub fn add_texture(
        &mut self,
        texture: Texture,
        source: Source,
        size: [u32; 2],
        atlases: &mut Atlases,
    ) -> Option<Region> {
        let page = self.free_texture_keys.pop().or_else(|| atlases.textures.len().try_into().ok());
        let page = page.filter(|page| *page != Backdrop::REGION.page)?;
        atlases.textures.insert(page, texture);
        Some(Region { source, page, texels: [0, 0, size[0] as u16, size[1] as u16] })
    }

    pub fn remove(&mut self, region: Region, allocation: Option<AllocId>, atlases: &mut Atlases) {
        let Some(allocation) = allocation else {
            atlases.textures.remove(&region.page);
            return self.free_texture_keys.push(region.page);
        };
        let (pages, atlas) = match region.source {
            Source::MaskAtlas => (&mut self.mask_pages, &mut atlases.masks),
            _ => (&mut self.color_pages, &mut atlases.colors),
        };
        pages[usize::from(region.page)].deallocate(allocation);
        while pages.pop_if(|page| page.is_empty()).is_some() {
            let kept = pages.len() * Atlas::PAGE_SIDE as usize * atlas.row_bytes();
            atlas.bytes.resize(kept.min(atlas.bytes.len()), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mask(side: u32) -> Arc<Pixels> {
        Arc::new(Pixels { format: Format::Mask, size: [side; 2], data: vec![255; (side * side) as usize] })
    }

    #[test]
    fn bitmaps_on_one_page_do_not_overlap() {
        let (mut allocator, mut atlases) = (AtlasAllocator::default(), Atlases::default());
        let regions: Vec<_> = (1..60).map(|side| allocator.add(mask(side), &mut atlases).unwrap().0).collect();
        for (index, region) in regions.iter().enumerate() {
            assert_eq!(region.page, 0);
            let [left, top, right, bottom] = region.texels;
            for other in regions[..index].iter().map(|other| other.texels) {
                assert!(other[2] <= left || right <= other[0] || other[3] <= top || bottom <= other[1]);
            }
        }
    }

    #[test]
    fn a_full_page_starts_another_and_empty_pages_are_freed() {
        let (mut allocator, mut atlases) = (AtlasAllocator::default(), Atlases::default());
        let added = [(); 2].map(|()| allocator.add(mask(Atlas::PAGE_SIDE), &mut atlases).unwrap());
        assert_eq!(added.map(|(region, _)| region.page), [0, 1]);
        for (region, allocation) in added {
            allocator.remove(region, allocation, &mut atlases);
        }
        assert_eq!(atlases.masks.bytes.len(), 0);
    }

    #[test]
    fn a_bitmap_larger_than_a_page_gets_a_texture_whose_key_is_used_again() {
        let (mut allocator, mut atlases) = (AtlasAllocator::default(), Atlases::default());
        let large = mask(Atlas::PAGE_SIDE + 1);
        let [(first, allocation), (second, _)] = [(); 2].map(|()| allocator.add(large.clone(), &mut atlases).unwrap());
        assert_eq!(first.source, Source::MaskTexture);
        assert_ne!(first.page, second.page);

        allocator.remove(first, allocation, &mut atlases);
        let (third, _) = allocator.add(large, &mut atlases).unwrap();
        assert_eq!(third.page, first.page);
        assert_eq!(atlases.textures.len(), 2);
    }
}
