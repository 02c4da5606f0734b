import path from 'node:path';

export const harnessFolder = path.dirname(import.meta.dirname);
export const sourceFolder = path.resolve(harnessFolder, '..', '..');
export const buildFolder = path.join(sourceFolder, 'build');
/** Everything that a run writes. */
export const workFolder = path.join(buildFolder, 'engines');

/** A file of one of the npm packages. */
export const packageFile = name => path.join(harnessFolder, 'node_modules', name);
