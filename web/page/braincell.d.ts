// What the page uses of the module that wasm-bindgen generates.
export default function init(options: { module_or_path: Promise<Response> }): Promise<unknown>;
