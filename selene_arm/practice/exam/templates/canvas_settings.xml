<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ ident }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ exam.name }}</title>
  <description>{{ exam.opening._repr_html_() }}</description>
  <quiz_type>assignment</quiz_type>
  <points_possible>{{ groups|map("first")|sum(attribute="version.recipe.marks") }}</points_possible>
  <allowed_attempts>1</allowed_attempts>
  {# Or the first student to finish could pass on the answers. #}
  <hide_results>always</hide_results>
</quiz>
