#pragma once

class QMenu;

namespace glint {

class Document;

/// Lists the materials that the selected piece can be given.
void fillPieceMaterialMenu(QMenu &menu, Document &document);

/// Offers the lights and cameras of the scene's models.
void fillModelFileMenu(QMenu &menu, Document &document);

} // namespace glint
