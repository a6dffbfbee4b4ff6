@echo off
setlocal
rem The messages below are UTF-8.
chcp 65001 >nul
title Serveur Surtitre

set "SURTITRE_NODE=%~dp0node.exe"
if exist "%SURTITRE_NODE%" goto run
set "SURTITRE_NODE=node"
where node >nul 2>nul
if not errorlevel 1 goto run

echo Node.js est introuvable sur ce PC.
echo Installez Node.js 20 ou plus récent depuis https://nodejs.org,
echo ou placez node.exe dans le même dossier que ce fichier.
pause
exit /b 1

:run
set "SURTITRE_DEFAULT_TEXTS=%~dp0texts"
"%SURTITRE_NODE%" "%~dp0server.mjs" %*
rem A crash gives a negative code, which "if not errorlevel 1" would take for a success.
if %errorlevel% equ 0 exit /b 0
echo.
echo Le serveur s’est arrêté (code %errorlevel%). Les sous-titres ne sont plus mis à jour.
pause
exit /b 1
