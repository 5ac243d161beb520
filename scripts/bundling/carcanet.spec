# PyInstaller runs this, and supplies its undefined names. Start it with scripts/bundle.py.
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))
from bundling import contents, licences

from carcanet import __version__

windows, mac = sys.platform == "win32", sys.platform == "darwin"
strip = sys.platform == "linux" and bool(shutil.which("strip"))
work = Path(workpath)
icon = work / ("carcanet.ico" if windows else "carcanet.icns" if mac else "carcanet.png")
contents.draw_icon(icon)

found = Analysis(
    [str(Path(SPECPATH, "launch.py"))],
    pathex=[str(contents.ROOT)],
    hookspath=[SPECPATH],
    # Compiled modules hide what they import.
    hiddenimports=[*contents.own_modules(), "_cffi_backend", *contents.modules_of("zeroconf")],
    datas=contents.own_data(),
    excludes=contents.UNUSED_MODULES,
    # Its licence asks that a player can replace it.
    module_collection_mode={"zeroconf": "py"},
)
files = [entry for entry in (*found.binaries, *found.datas) if contents.is_wanted(entry[0])]
if not mac:
    # Qt finds its libraries without these links, which a USB stick could not hold.
    files = [entry for entry in files if entry[2] != "SYMLINK"]
licences.gather(work / "licences", [entry[0] for entry in found.pure], [entry[1] for entry in files])

version = None
if windows:
    from PyInstaller.utils.win32 import versioninfo as info

    # The firewall and the task manager list a program by its description.
    strings = {"FileDescription": "Carcanet", "ProductName": "Carcanet", "ProductVersion": __version__}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in strings.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    version = info.VSVersionInfo(info.FixedFileInfo(), [info.StringFileInfo([table]), language])

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="carcanet",
    console=not (windows or mac),
    icon=str(icon) if windows or mac else None,
    version=version,
    upx=False,
)
if mac:
    # Before the app is signed, which nothing may be added after.
    texts = Tree(str(work / "licences"), prefix="licences")
    app = BUNDLE(
        program,
        files,
        texts,
        name="Carcanet.app",
        icon=str(icon),
        bundle_identifier="org.carcanet.Carcanet",
        info_plist=contents.INFO_PLIST,
    )
else:
    folder = Path(COLLECT(program, files, name="carcanet", upx=False).name)
    shutil.copytree(work / "licences", folder / "licences")
    if not windows:
        shutil.copy(icon, folder)
    if strip:
        contents.strip_symbols(folder)
