<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-muster-campaign">
    <comment>Muster campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="muster"/>
    <glob pattern="*.muster"/>
  </mime-type>
</mime-info>
