<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-mmchar">
    <comment>MM Desktop character</comment>
    <sub-class-of type="application/json"/>
    <icon name="mm-desktop"/>
    <glob pattern="*.mmchar"/>
  </mime-type>
  <mime-type type="application/x-mmpack">
    <comment>MM Desktop content pack</comment>
    <sub-class-of type="application/json"/>
    <icon name="mm-desktop"/>
    <glob pattern="*.mmpack"/>
  </mime-type>
  <mime-type type="application/x-mmcampaign">
    <comment>MM Desktop campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="mm-desktop"/>
    <glob pattern="*.mmcampaign"/>
  </mime-type>
  <mime-type type="application/x-mmlibrary">
    <comment>MM Desktop library</comment>
    <sub-class-of type="application/zip"/>
    <icon name="mm-desktop"/>
    <glob pattern="*.mmlibrary"/>
  </mime-type>
</mime-info>
