// Why Glint's library differs from Unity's includes where it is meant to.

export const threeChannels = 'a normal map keeps three channels, so Z is the map\'s own';
export const upwards = 'Y runs up the screen and every texture';
export const guarded = 'Glint\'s language keeps a logarithm\'s argument above 1e-30';
export const gammaHarmonics = 'the harmonics hold the ambient light in the scene\'s colour space, and Unity\'s are always linear';
export const mixedUp = 'this overload of URP\'s passes its arguments on in the wrong places';
export const viewDepth = 'fog goes by the depth from the camera, as on Glint\'s other materials, and not from the near plane';
export const sceneDensity = 'exponential fog has the scene\'s density, which URP would thin by the root of ln 2';
export const likeUrp14 = 'the library follows URP 14';
