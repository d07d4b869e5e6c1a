# Cases and answers are JSON, which has no static types. This loads even where such warnings are errors.
@warning_ignore_start("untyped_declaration", "inferred_declaration", "incompatible_ternary", "unused_parameter")
@warning_ignore_start("unsafe_call_argument", "unsafe_cast", "unsafe_method_access", "unsafe_property_access")
@warning_ignore_start("return_value_discarded")
