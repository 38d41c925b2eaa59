# lib/io/xz.c calls liblzma, which libarchive needs too.
PACKAGES += liblzma
