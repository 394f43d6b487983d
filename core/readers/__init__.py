"""Reading what people type, paste and upload. A silent misread is the worst fault here, so doubt is reported."""
