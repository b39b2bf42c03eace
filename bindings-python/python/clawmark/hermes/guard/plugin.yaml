name: clawmark-guard
description: Keeps skills that are neither signed nor approved from the model. Remove it with `clawmark unprotect`.
