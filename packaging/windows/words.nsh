; The installer's words. Windows' language chooses among them, and the build fails if one is missing.
; A language model wrote the translations, and no native speaker has reviewed them.

!insertmacro MUI_LANGUAGE English
LangString About 0 "gazectl lets a person run this computer with their eyes and a webcam. Install it while signed in to their account."
LangString Camera 0 "Put the camera above or below the screen, and light the user's face from the front."
LangString FirstStart 0 "The first start takes up to a minute. The wizard then opens when it sees a face."
LangString Removing 0 "The user cannot control this computer by eye afterwards. Their files are kept unless you tick the second box."
LangString DoesNotStart 0 "This version does not start on this computer, so nothing was changed."
LangString InUse 0 "gazectl's files are in use, so nothing was changed. Restart the computer, and try again."
LangString Purpose 0 "Run this computer with your eyes"
LangString LoginBox 0 "Start gazectl at every login"
LangString PurgeBox 0 "Profiles, settings and phrases"

!insertmacro MUI_LANGUAGE German
LangString About 0 "Mit gazectl bedient eine Person diesen Computer mit den Augen und einer Webcam. Installieren Sie es im Konto dieser Person."
LangString Camera 0 "Stellen Sie die Kamera über oder unter den Bildschirm, und beleuchten Sie das Gesicht von vorn."
LangString FirstStart 0 "Der erste Start dauert bis zu einer Minute. Der Assistent öffnet sich dann, sobald er ein Gesicht sieht."
LangString Removing 0 "Danach lässt sich dieser Computer nicht mehr mit den Augen bedienen. Die Dateien der Person bleiben, außer Sie kreuzen das zweite Feld an."
LangString DoesNotStart 0 "Diese Version startet auf diesem Computer nicht. Es wurde nichts geändert."
LangString InUse 0 "Die Dateien von gazectl werden benutzt. Es wurde nichts geändert. Starten Sie den Computer neu, und versuchen Sie es noch einmal."
LangString Purpose 0 "Diesen Computer mit den Augen bedienen"
LangString LoginBox 0 "gazectl bei jeder Anmeldung starten"
LangString PurgeBox 0 "Profile, Einstellungen und Sätze"

!insertmacro MUI_LANGUAGE French
LangString About 0 "gazectl permet de commander cet ordinateur avec les yeux et une webcam. Installez-le depuis le compte de la personne."
LangString Camera 0 "Placez la caméra au-dessus ou au-dessous de l’écran, et éclairez le visage de face."
LangString FirstStart 0 "Le premier lancement prend jusqu’à une minute. L’assistant s’ouvre ensuite dès qu’il voit un visage."
LangString Removing 0 "La personne ne pourra plus commander cet ordinateur avec les yeux. Ses fichiers sont gardés, sauf si vous cochez la deuxième case."
LangString DoesNotStart 0 "Cette version ne démarre pas sur cet ordinateur. Rien n’a été modifié."
LangString InUse 0 "Les fichiers de gazectl sont utilisés. Rien n’a été modifié. Redémarrez l’ordinateur, puis réessayez."
LangString Purpose 0 "Commander cet ordinateur avec les yeux"
LangString LoginBox 0 "Lancer gazectl à chaque connexion"
LangString PurgeBox 0 "Profils, réglages et phrases"

!insertmacro MUI_LANGUAGE Spanish
LangString About 0 "gazectl permite manejar este equipo con los ojos y una cámara web. Instálelo desde la cuenta de la persona."
LangString Camera 0 "Ponga la cámara encima o debajo de la pantalla, e ilumine la cara de frente."
LangString FirstStart 0 "El primer inicio tarda hasta un minuto. Después, el asistente se abre cuando ve una cara."
LangString Removing 0 "La persona ya no podrá manejar este equipo con los ojos. Sus archivos se conservan, salvo que marque la segunda casilla."
LangString DoesNotStart 0 "Esta versión no arranca en este equipo. No se ha cambiado nada."
LangString InUse 0 "Los archivos de gazectl están en uso. No se ha cambiado nada. Reinicie el equipo y vuelva a intentarlo."
LangString Purpose 0 "Manejar este equipo con los ojos"
LangString LoginBox 0 "Abrir gazectl en cada inicio de sesión"
LangString PurgeBox 0 "Perfiles, ajustes y frases"
