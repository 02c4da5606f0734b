import js from '@eslint/js';
import globals from 'globals';

// Consumers hand functions to a page, so a file has both Node's globals and the browser's.
export default [js.configs.recommended, { languageOptions: { globals: { ...globals.node, ...globals.browser } } }];
