/** In bytes. lay_out.mjs writes them. */
export const sizes: { "code.bin": number; "data.bin": number };
