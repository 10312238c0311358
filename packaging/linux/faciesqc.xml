<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-faciesqc-project">
    <comment>faciesqc project</comment>
    <sub-class-of type="application/zip"/>
    <icon name="faciesqc"/>
    <glob pattern="*.fqc"/>
  </mime-type>
</mime-info>
